image:
  # Where the image is (docs/install.md).
  repository: gpu-usher
  # Empty for the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  # Names of Secrets.
  pullSecrets: []

# The whole configuration (docs/configuration.md). A change applies without a restart.
config: {}
#  mode: audit
#  pools:
#  - name: p100
#    zones: [us-east1-b]
#    labels: {cloud.google.com/gke-nodepool: p100}
#    allocatable: {nvidia.com/gpu: 2}

# Before an install or upgrade that has a configuration, a Job reads it with the new image, and fails if it is wrong,
# or if its policy names a pool or model that is not live, remembered, declared or in the catalog.
configCheck:
  enabled: true

webhook:
  # For both webhook configurations. `admissions.enforcer/disabled` is "true" unless it is set here (docs/platforms/aks.md).
  annotations: {}
  # What happens to GPU pods while no replica answers. Ignore admits them unpatched; Fail refuses them.
  # Empty for Fail wherever config.policy enforces a rule or a guard, and Ignore otherwise.
  # Other pods are affected only if they match a guard, and workloads always fail open.
  failurePolicy: ""
  # 1 to 5.
  timeoutSeconds: 5
  # Left alone, as are kube-system and the release's own namespace.
  excludedNamespaces: []
  # Further conditions on the namespace, as matchExpressions.
  namespaceExpressions: []
  # Extended resources that are no reason to call the webhook, because ordinary pods ask for them.
  ordinaryResourcePrefixes: [vpc.amazonaws.com/, networking.gke.io.networks/, devices.kubevirt.io/, rdma/]
  # Custom resources that are judged at apply time, by API group. Those of config.workloadKinds are added.
  customResources:
    ray.io: [rayclusters, rayjobs, rayservices]
    kubeflow.org: [pytorchjobs, tfjobs, mpijobs, xgboostjobs, paddlejobs, jaxjobs, notebooks]
    jobset.x-k8s.io: [jobsets]
    leaderworkerset.x-k8s.io: [leaderworkersets]
    serving.kserve.io: [inferenceservices]
    trainer.kubeflow.org: [trainjobs]
    batch.volcano.sh: [jobs]
    sparkoperator.k8s.io: [sparkapplications]
    apps.nvidia.com: [nimservices]
    nvidia.com: [dynamographdeployments]
    serving.knative.dev: [services]
    argoproj.io: [workflows, workflowtemplates, cronworkflows, rollouts]

certificates:
  # self-managed, cert-manager or existing-secret (docs/certificates.md).
  mode: self-managed
  # For self-managed. Each is renewed at two thirds of its life.
  caLifetime: 365d
  leafLifetime: 7d
  # How long a replaced CA stays trusted. Not used with cert-manager.
  caOverlap: 1h
  # For existing-secret: a Secret in the release's namespace with tls.crt, tls.key and ca.crt.
  secretName: ""
  # For cert-manager: your own issuer. Empty to have a CA made for the purpose.
  issuerRef: {}

replicas: 2
# Private GKE clusters let the control plane reach only 443 and 10250 on nodes.
port: 10250
healthPort: 8080
# For control planes that cannot reach pod addresses, such as EKS with an overlay network.
# It needs a port other than the kubelet's 10250, and a namespace that is not under restricted Pod Security.
hostNetwork: false

# Tells people why their pods wait, by Events and metrics (docs/pending.md). Admission never depends on it.
monitor:
  enabled: true
  # How long a pod is left to start.
  after: 30s
  # Serves the two metrics that name namespaces. metrics.serviceMonitor.enabled does that too.
  namespaceMetrics: false
  # Enough for 5,000 nodes and 150,000 pods (docs/benchmarks.md).
  resources:
    requests: {cpu: 50m, memory: 192Mi}
    limits: {memory: 512Mi}

# Lets only the control plane call the webhook (docs/security.md).
networkPolicy:
  enabled: false
  # NetworkPolicy peers: where the API server's calls come from. A wrong list cuts the webhook off, so run `helm test`.
  controlPlane: []
  # Who may read /metrics. Empty for anyone.
  metrics: []

# RBAC subjects who may read the inventory, and so run `gpu-usher pools`, such as {kind: Group, name: ml-engineers}.
readers: []

# Enough for 15,000 nodes and 20,000 volumes (docs/benchmarks.md). The heap follows the limit.
resources:
  requests: {cpu: 100m, memory: 256Mi}
  limits: {memory: 256Mi}

# Overrides for the image's JVM settings, such as -XX:MaxRAMPercentage=50 with a larger limit.
jvmOptions: ""

podDisruptionBudget:
  enabled: true
# So that no tenant's pod can preempt the replicas. The chart adds the quota that GKE needs for this class.
priorityClassName: system-cluster-critical
nodeSelector: {kubernetes.io/os: linux}
tolerations: []
affinity: {}
podAnnotations: {}
podLabels: {}
# Set runAsUser to null on OpenShift, which assigns its own.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65532
  seccompProfile: {type: RuntimeDefault}

metrics:
  # These two need the Prometheus Operator's CRDs.
  serviceMonitor: {enabled: false, labels: {}}
  alerts: {enabled: false, labels: {}}
  # A ConfigMap for Grafana's sidecar to pick up.
  dashboard: {enabled: false, labels: {grafana_dashboard: "1"}}

test:
  # Where `helm test` tries a pod by dry run. It must be one that the webhook covers.
  namespace: default

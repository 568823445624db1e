# What programs may rely on. Add to it with each release, and never take anything away.
commands:
  serve: [--cluster, --config, --kubeconfig, --context, --bind, --port, --health-port, -n, --namespace, --pool-memory, --shutdown-delay, --tls-cert, --tls-key, --tls-ca, --ca-secret, --tls-name, --webhook-configuration, --ca-lifetime, --leaf-lifetime, --ca-overlap, -h, --help, -V, --version]
  check: [-f, --filename, --exclude, --fail-on, -n, --namespace, -o, --output, --cluster, --config, --kubeconfig, --context, -h, --help, -V, --version]
  pools: [-n, --namespace, --by-zone, -o, --output, --cluster, --config, --kubeconfig, --context, -h, --help, -V, --version]
  explain: [-n, --namespace, -o, --output, --cluster, --config, --kubeconfig, --context, -h, --help, -V, --version]
  audit: [-n, --namespace, -A, --all-namespaces, -o, --output, --cluster, --config, --kubeconfig, --context, -h, --help, -V, --version]
  forget: [--zone, -n, --namespace, --kubeconfig, --context, -h, --help, -V, --version]
  probe: [-n, --namespace, --attempts, --kubeconfig, --context, -h, --help, -V, --version]
  import: [--values, -o, --output, -h, --help, -V, --version]
  completion: [-h, --help, -V, --version]
  demo: [-h, --help, -V, --version]
chartValues: [global, enabled, image.repository, image.tag, image.pullPolicy, image.pullSecrets, webhook.failurePolicy,
  webhook.timeoutSeconds, webhook.excludedNamespaces, webhook.namespaceExpressions, webhook.ordinaryResourcePrefixes,
  webhook.customResources, certificates.mode, certificates.caLifetime, certificates.leafLifetime,
  certificates.caOverlap, certificates.secretName, certificates.issuerRef.name, certificates.issuerRef.kind,
  certificates.issuerRef.group, replicas, port, healthPort, hostNetwork, resources.requests, resources.limits,
  podDisruptionBudget.enabled, jvmOptions, priorityClassName, nodeSelector, tolerations, affinity, podAnnotations,
  podLabels, podSecurityContext, metrics.serviceMonitor.enabled, metrics.serviceMonitor.labels, metrics.alerts.enabled,
  metrics.alerts.labels, metrics.dashboard.enabled, metrics.dashboard.labels, test.namespace,
  configCheck.enabled, webhook.annotations, networkPolicy.enabled, networkPolicy.controlPlane, networkPolicy.metrics, readers]
routes:
  https: [/mutate, /validate]
  http: [/healthz, /readyz, /metrics]
configuration:
  mode: warn
  workloads: "off"
  inventory: partial
  rememberPools: 1d12h
  poolLabels: [example.com/pool]
  modelLabels: [example.com/model]
  addSelectors: false
  selectorLabels: [example.com/rack]
  taints: {tolerate: [a=b], transient: ["c:NoSchedule"]}
  resources: {accelerators: [example.com/*], ignore: [example.org/nic], rename: {nvidia/gpu: nvidia.com/gpu}}
  pools: [{name: p, zones: [z], labels: {a: b}, taints: ["a=b:NoSchedule"], allocatable: {nvidia.com/gpu: 1}},
    {name: q, machineTypes: [a3-highgpu-8g], maxNodes: 4, groups: [q-group]}]
  offerings: {nvidia-tesla-p100: [us-east1-b]}
  autoscalerNamespaces: [scaling]
  policy:
    mode: audit
    reservations: [{pools: [research], models: [h100], namespaces: [lab-*], namespaceLabels: {team: lab}}]
    limits: [{pools: [l4], models: [t4], namespaces: [intern-*], namespaceLabels: {team: interns}, maxPerPod: 1}]
    guards: {tolerations: warn, visibleDevices: enforce, exemptNamespaces: [gpu-operator]}
  prefer: [l4, t4]
  runtimeClasses: {nvidia.com/gpu: nvidia}
  customResources: enforce
  workloadKinds:
  - {group: example.com, kind: Trainer, plural: trainers, aliases: [tr], least: 2, enforced: 1, elsewhere: 0, queue: labelled, rollsOut: false,
    podSets: [{at: /spec/groups/*, spec: template/spec, count: {times: [racks, perRack]}, least: 1, queued: 1, alone: 0},
      {at: /spec/a, resources: resources}, {at: /spec/b, device: gpu}]}
# Each with a value that changes what becomes of a pod in the example cluster.
annotations:
  gpu-usher/pool: research
  gpu-usher/accelerator: l4
  gpu-usher/zone: us-east1-c
  gpu-usher/min-memory: 24Gi
  gpu-usher/spot: require
  gpu-usher/inject: "false"
  gpu-usher/probe: "true"
codes: [UNKNOWN_RESOURCE, NOT_OFFERED, NO_MATCHING_NODE, NOT_IN_ZONE, TOO_LARGE, UNTOLERATED_TAINT, SHARING_LIMIT,
  INVALID_REQUEST, UNVERIFIED, RENAMED, TERRAFORM_DRIFT, PROBE, INVALID_ANNOTATION, NOT_PERMITTED, OVER_LIMIT,
  UNEARNED_TOLERATION, DEVICE_BYPASS, JOB_TOO_LARGE, OVER_QUOTA, QUEUE_CANNOT_ADMIT, WILL_STALL, BAD_TPU_SHAPE]
metrics:
- 'gpu_usher_decisions_total{code="",mode="enforce",verdict="allow"}'
- 'gpu_usher_patches_total '
- 'gpu_usher_review_duration_seconds_bucket{endpoint="mutate",le="0.001"}'
- 'gpu_usher_review_duration_seconds_count{endpoint="validate"}'
- 'gpu_usher_http_errors_total{status="500"}'
- 'gpu_usher_candidates{source="node"}'
- 'gpu_usher_candidates{source="declared"}'
- 'gpu_usher_candidates{source="remembered"}'
- 'gpu_usher_candidates{source="karpenter"}'
- 'gpu_usher_candidates{source="compute-class"}'
- 'gpu_usher_candidates{source="machine-set"}'
- 'gpu_usher_candidates{source="autoscaler"}'
- 'gpu_usher_candidates{source="dra"}'
- 'gpu_usher_candidates{source="unseen"}'
- 'gpu_usher_candidates{source="coreweave"}'
- 'gpu_usher_pool_memory_overflowed '
- 'gpu_usher_heap_used_ratio '
- 'gpu_usher_inventory_age_seconds '
- 'gpu_usher_inventory_blind_spots '
- 'gpu_usher_certificate_expiry_timestamp_seconds '
- 'gpu_usher_config_reloads_total{result="success"}'
- 'gpu_usher_config_reloads_total{result="failure"}'
- 'gpu_usher_config_valid '
- 'gpu_usher_audit_records_dropped_total{kind="log"}'
- 'gpu_usher_audit_records_dropped_total{kind="event"}'

# Further cases of the kinds in platforms.yaml. Model-written.
- name: a flavor is told apart by a label of the administrator's own
  cluster: none
  objects: &tiers
  - &t4 {apiVersion: v1, kind: Node, metadata: {name: t4, labels: {gpu-usher/pool: t4, gpu-usher/accelerator: t4, tier: low}}, status: {allocatable: {cpu: 64, memory: 256Gi, nvidia.com/gpu: 8}}}
  - &a100 {apiVersion: v1, kind: Node, metadata: {name: a100, labels: {gpu-usher/pool: a100, gpu-usher/accelerator: a100, tier: high}}, status: {allocatable: {cpu: 64, memory: 256Gi, nvidia.com/gpu: 8}}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: high}, spec: {nodeLabels: {tier: high}}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: low}, spec: {nodeLabels: {tier: low}}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: cq}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [nvidia.com/gpu],
    flavors: [{name: high, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}, {name: low, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}]}]}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q, namespace: default}, spec: {clusterQueue: cq}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: paused, namespace: default}, spec: {clusterQueue: cq, stopPolicy: Hold}}
  wrap: &job {apiVersion: batch/v1, kind: Job, metadata: &queued {labels: {kueue.x-k8s.io/queue-name: q}}}
  limits: {nvidia.com/gpu: 1}
  config: &reserved {policy: {reservations: [{pools: [a100], namespaces: [research]}]}}
  expect: {verdict: allow, flavors: [low]}
- {name: a StatefulSet is steered, cluster: none, objects: *tiers, config: *reserved, limits: {nvidia.com/gpu: 1},
  wrap: {apiVersion: apps/v1, kind: StatefulSet, metadata: *queued}, expect: {verdict: allow, flavors: [low]}}
- {name: a Deployment is steered by its pods, cluster: none, objects: *tiers, config: *reserved, limits: {nvidia.com/gpu: 1},
  wrap: {apiVersion: apps/v1, kind: Deployment, metadata: *queued}, expect: {verdict: allow, unchanged: true}}
- {name: a CronJob is steered by its Jobs, cluster: none, objects: *tiers, config: *reserved, limits: {nvidia.com/gpu: 1},
  wrap: {apiVersion: batch/v1, kind: CronJob, metadata: *queued, at: spec.jobTemplate.spec.template}, expect: {verdict: allow, unchanged: true}}
- {name: a PyTorchJob is steered, cluster: none, objects: *tiers, config: *reserved, limits: {nvidia.com/gpu: 1},
  wrap: {apiVersion: kubeflow.org/v1, kind: PyTorchJob, metadata: *queued, at: spec.pytorchReplicaSpecs.Worker.template}, expect: {verdict: allow}}
- {name: a Job that may not be patched is told the selector, cluster: none, objects: *tiers, config: *reserved, limits: {nvidia.com/gpu: 1}, wrap: *job,
  metadata: {annotations: {gpu-usher/inject: 'false'}}, spec: {nodeSelector: {gpu-usher/pool: t4}}, expect: {verdict: warn, code: WILL_STALL, mentions: [tier, low], unchanged: true}}
- {name: a Job with a prebuilt Workload stays as it is, cluster: none, objects: *tiers, config: *reserved, limits: {nvidia.com/gpu: 1},
  wrap: {apiVersion: batch/v1, kind: Job, metadata: {labels: {kueue.x-k8s.io/queue-name: q, kueue.x-k8s.io/prebuilt-workload-name: w}}}, expect: {verdict: allow, unchanged: true}}
- {name: a stopped LocalQueue, cluster: none, objects: *tiers, limits: {nvidia.com/gpu: 1},
  wrap: {apiVersion: batch/v1, kind: Job, metadata: {labels: {kueue.x-k8s.io/queue-name: paused}}}, expect: {verdict: warn, code: QUEUE_CANNOT_ADMIT}}
- {name: a resource that Kueue ignores, cluster: none, objects: *tiers, limits: {nvidia.com/gpu: 1, cpu: 1}, wrap: *job,
  config: {kueue: {excludeResourcePrefixes: [cpu]}}, expect: {verdict: allow}}
- name: a KAI queue's parent is too small
  cluster: none
  objects:
  - *t4
  - {apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: lab}, spec: {resources: {gpu: {limit: 2}}}}
  - {apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: team}, spec: {parentQueue: lab, resources: {gpu: {limit: -1}}}}
  metadata: {labels: {kai.scheduler/queue: team}}
  spec: {schedulerName: kai-scheduler}
  limits: {nvidia.com/gpu: 4}
  expect: {verdict: warn, code: QUEUE_CANNOT_ADMIT, mentions: [lab]}
- {name: a fraction means nothing to the default scheduler, metadata: {annotations: {gpu-fraction: '0.5'}}, expect: {verdict: allow, unchanged: true}}
- {name: a fraction where there is no GPU, cluster: cpu-only, metadata: {annotations: {gpu-memory: '2000'}}, spec: {schedulerName: kai-scheduler},
  expect: {verdict: deny, mentions: [gpu-memory]}}
- name: as many shares as HAMi has registered cards
  cluster: none
  objects: &hami
  - {apiVersion: v1, kind: Node, status: {allocatable: {cpu: 16, memory: 60Gi, nvidia.com/gpu: 20}},
    metadata: {name: h, annotations: {hami.io/node-nvidia-register: '[{"id":"GPU-a","count":10,"devmem":15360},{"id":"GPU-b","count":10,"devmem":15360}]'}}}
  limits: {nvidia.com/gpu: 2, nvidia.com/gpumem: 7000}
  expect: {verdict: allow}
- {name: a share larger than any card, cluster: none, objects: *hami, limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 30000}, expect: {verdict: warn, mentions: [card]}}
- name: a launcher beside its workers has forgotten nothing
  manifest: {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: m}, spec: {mpiReplicaSpecs: {
    Launcher: {template: {spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}, containers: [{name: l, image: app}]}}},
    Worker: {template: {spec: {containers: [{name: w, image: app, resources: {limits: {nvidia.com/gpu: 1}}}]}}}}}}
  expect: {verdict: allow}
- {name: a Deployment that forgets its GPU, wrap: {apiVersion: apps/v1, kind: Deployment}, metadata: {annotations: {gpu-usher/min-memory: 40Gi}},
  expect: {verdict: warn, code: NO_ACCELERATOR_REQUESTED}}
- {name: a DaemonSet on GPU nodes, wrap: {apiVersion: apps/v1, kind: DaemonSet}, spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}}, expect: {verdict: allow}}
- {name: an operator's Deployment is never refused, limits: {nvidia.com/gpu: 64}, expect: {verdict: warn, code: TOO_LARGE},
  wrap: {apiVersion: apps/v1, kind: Deployment, metadata: {ownerReferences: [{apiVersion: example.com/v1, kind: Model, name: m, uid: x, controller: true}]}}}
- {name: a Knative Service's least scale, cluster: none, objects: [*t4], limits: {nvidia.com/gpu: 4}, wrap: {apiVersion: serving.knative.dev/v1, kind: Service},
  metadata: {annotations: {autoscaling.knative.dev/min-scale: '3'}}, expect: {verdict: warn, code: JOB_TOO_LARGE}}
- name: a Dynamo service on more nodes than its selector leaves
  cluster: none
  objects: [*t4, *a100]
  manifest: {apiVersion: nvidia.com/v1alpha1, kind: DynamoGraphDeployment, metadata: {name: d}, spec: {services: {Frontend: {replicas: 1},
    Worker: {multinode: {nodeCount: 2}, resources: {limits: {gpu: '8'}}, extraPodSpec: {nodeSelector: {tier: high}}}}}}
  expect: {verdict: warn, code: JOB_TOO_LARGE}
- name: a Spark application's own selector holds for its executors
  cluster: none
  objects: [*t4]
  manifest: {apiVersion: sparkoperator.k8s.io/v1beta2, kind: SparkApplication, metadata: {name: s}, spec: {nodeSelector: {tier: high}, executor: {gpu: {name: nvidia.com/gpu, quantity: 1}}}}
  expect: {verdict: warn, code: NO_MATCHING_NODE}
- name: a capacity request beyond every device
  cluster: none
  objects:
  - &plain {apiVersion: v1, kind: Node, metadata: {name: d}, status: {allocatable: {cpu: 64, memory: 256Gi}}}
  - &class {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu.nvidia.com}, spec: {selectors: [{cel: {expression: device.driver == 'gpu.nvidia.com'}}]}}
  - &slice {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: d}, spec: {driver: gpu.nvidia.com, nodeName: d, pool: {name: d}, devices: [{name: g0, capacity: {memory: {value: 24Gi}}}, {name: g1}]}}
  - {apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: t, namespace: default}, spec: {spec: {devices: {requests: [{name: g, exactly: {deviceClassName: gpu.nvidia.com, capacity: {requests: {memory: 40Gi}}}}]}}}}
  spec: &claim {resourceClaims: [{name: g, resourceClaimTemplateName: t}]}
  expect: {verdict: deny, code: NOT_OFFERED}
- name: a constraint on a derived attribute
  cluster: none
  objects:
  - *plain
  - *class
  - *slice
  - {apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: t, namespace: default}, spec: {spec: {devices: {constraints: [{matchAttribute: example.com/numa}],
    requests: [{name: g, exactly: {deviceClassName: gpu.nvidia.com, count: 2, derivedAttributes: [{name: example.com/numa, expression: '0'}]}}]}}}}
  spec: *claim
  expect: {verdict: warn}
- name: a rule that taints one device of two
  cluster: none
  objects:
  - *plain
  - *class
  - *slice
  - {apiVersion: resource.k8s.io/v1, kind: DeviceTaintRule, metadata: {name: r}, spec: {deviceSelector: {device: g0}, taint: {key: example.com/team, effect: NoSchedule}}}
  - {apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: t, namespace: default}, spec: {spec: {devices: {requests: [{name: g, exactly: {deviceClassName: gpu.nvidia.com}}]}}}}
  spec: *claim
  expect: {verdict: allow}
- name: all devices with one root, beside a node that has two roots
  cluster: none
  objects: &mixed
  - &even {apiVersion: v1, kind: Node, metadata: {name: even, labels: {kubernetes.io/hostname: even}}, status: {allocatable: {cpu: 8}}}
  - &odd {apiVersion: v1, kind: Node, metadata: {name: odd, labels: {kubernetes.io/hostname: odd}}, status: {allocatable: {cpu: 8}}}
  - *class
  - &oneRoot {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: even}, spec: {driver: gpu.nvidia.com, nodeName: even,
    pool: {name: even, generation: 1, resourceSliceCount: 1}, devices: [{name: g0, attributes: {root: {int: 0}}}, {name: g1, attributes: {root: {int: 0}}}]}}
  - &twoRoots {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: odd}, spec: {driver: gpu.nvidia.com, nodeName: odd,
    pool: {name: odd, generation: 1, resourceSliceCount: 1}, devices: [{name: g0, attributes: {root: {int: 0}}}, {name: g1, attributes: {root: {int: 1}}}]}}
  - &allOfOneRoot {apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: t, namespace: default}, spec: {spec: {devices: {
    constraints: [{matchAttribute: gpu.nvidia.com/root}], requests: [{name: g, exactly: {deviceClassName: gpu.nvidia.com, allocationMode: All}}]}}}}
  spec: *claim
  expect: {verdict: warn, code: UNVERIFIED, mentions: [odd, constraint]}
- name: but not when the pod selects the other node
  cluster: none
  objects: *mixed
  spec: {resourceClaims: [{name: g, resourceClaimTemplateName: t}], nodeSelector: {kubernetes.io/hostname: even}}
  expect: {verdict: allow}
- name: and that node alone can never serve it
  cluster: none
  objects: *mixed
  spec: {resourceClaims: [{name: g, resourceClaimTemplateName: t}], nodeSelector: {kubernetes.io/hostname: odd}}
  expect: {verdict: deny, code: TOO_LARGE}
- name: all devices, beside a node that has more than a claim can hold
  cluster: none
  objects:
  - *even
  - *odd
  - *class
  - *oneRoot
  - {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: odd}, spec: {driver: gpu.nvidia.com, nodeName: odd,
    pool: {name: odd, generation: 1, resourceSliceCount: 1}, devices: [{name: g0}, {name: g1}, {name: g2}, {name: g3}, {name: g4}, {name: g5}, {name: g6}, {name: g7}, {name: g8}, {name: g9}, {name: g10}, {name: g11}, {name: g12}, {name: g13}, {name: g14}, {name: g15}, {name: g16}, {name: g17}, {name: g18}, {name: g19}, {name: g20}, {name: g21}, {name: g22}, {name: g23}, {name: g24}, {name: g25}, {name: g26}, {name: g27}, {name: g28}, {name: g29}, {name: g30}, {name: g31}, {name: g32}]}}
  - {apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: t, namespace: default}, spec: {spec: {devices: {
    requests: [{name: g, exactly: {deviceClassName: gpu.nvidia.com, allocationMode: All}}]}}}}
  spec: *claim
  expect: {verdict: warn, code: UNVERIFIED, mentions: ['32']}
- name: the node that is blamed is one that the pod selects
  cluster: none
  objects:
  - *even
  - *odd
  - *class
  - *oneRoot
  - *twoRoots
  - *allOfOneRoot
  - {apiVersion: v1, kind: Node, metadata: {name: other, labels: {kubernetes.io/hostname: other}}, status: {allocatable: {cpu: 8}}}
  - {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: other}, spec: {driver: gpu.nvidia.com, nodeName: other,
    pool: {name: other, generation: 1, resourceSliceCount: 1}, devices: [{name: g0, attributes: {root: {int: 0}}}, {name: g1, attributes: {root: {int: 1}}}]}}
  spec: {resourceClaims: [{name: g, resourceClaimTemplateName: t}], affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {
    nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: NotIn, values: [odd]}]}]}}}}
  expect: {verdict: warn, code: UNVERIFIED, mentions: [those of other], omits: [odd]}

# More cases for explain, in the format of waiting.yaml. `manifest` is given to -f, and `state` is the JSON's.
- name: a manifest would start
  objects:
  - &l4 {apiVersion: v1, kind: Node, metadata: {name: l4-1, labels: {kubernetes.io/hostname: l4-1, cloud.google.com/gke-nodepool: l4, topology.kubernetes.io/zone: us-east1-b, cloud.google.com/gke-accelerator: nvidia-l4}}, spec: {taints: [{key: nvidia.com/gpu, value: present, effect: NoSchedule}]}, status: {allocatable: {cpu: '32', memory: 128Gi, pods: '110', nvidia.com/gpu: '4'}}}
  - &holder {apiVersion: v1, kind: Pod, metadata: {name: x, namespace: ads, labels: {app: x}}, spec: {nodeName: l4-1, containers: &one [{name: main, image: app, resources: {limits: {nvidia.com/gpu: '1'}}}]}, status: {phase: Running}}
  manifest: &pod {apiVersion: v1, kind: Pod, metadata: {name: work, labels: {app: work}}, spec: {containers: *one}}
  expect: {cause: none, state: would-start, free: {total: 3, largest: 3}, alternative: false}
- name: but not in a namespace whose pods we do not patch
  config: {mode: audit}
  objects: [*l4, *holder]
  manifest: *pod
  expect: {cause: never, mentions: [UNTOLERATED_TAINT]}
- name: only some of a Job's pods would start
  objects: [*l4, *holder]
  manifest: {apiVersion: batch/v1, kind: Job, metadata: {name: train}, spec: {parallelism: 4, template: {spec: {containers: *one}}}}
  expect: {cause: busy, mentions: [3 of its 4]}
- name: the quota is used up
  objects:
  - *l4
  - *holder
  - {apiVersion: v1, kind: ResourceQuota, metadata: {name: gpus, namespace: default}, spec: {hard: {requests.nvidia.com/gpu: '2'}}, status: {hard: {requests.nvidia.com/gpu: '2'}, used: {requests.nvidia.com/gpu: '2'}}}
  manifest: *pod
  expect: {cause: pods-refused, mentions: [gpus], alternative: false}
- name: its priority class does not exist
  objects: [*l4, *holder]
  manifest: {apiVersion: v1, kind: Pod, metadata: {name: work}, spec: {priorityClassName: urgnet, containers: *one}}
  expect: {cause: missing-object, mentions: [urgnet]}
- name: another pod's anti-affinity rules it out
  objects:
  - *l4
  - {apiVersion: v1, kind: Pod, metadata: {name: x}, spec: {nodeName: l4-1, containers: *one, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: work}}}]}}}}
  manifest: *pod
  expect: {cause: pod-affinity, alternative: false}
- name: an alternative for a patched pod is a change to its manifest
  objects:
  - *l4
  - &t4 {apiVersion: v1, kind: Node, metadata: {name: t4-1, labels: {kubernetes.io/hostname: t4-1, cloud.google.com/gke-nodepool: t4, topology.kubernetes.io/zone: us-east1-b, cloud.google.com/gke-accelerator: nvidia-tesla-t4}}, spec: {taints: [{key: nvidia.com/gpu, value: present, effect: NoSchedule}]}, status: {allocatable: {cpu: '32', memory: 128Gi, pods: '110', nvidia.com/gpu: '4'}}}
  - &all {apiVersion: v1, kind: Pod, metadata: {name: x, namespace: ads}, spec: {nodeName: l4-1, containers: [{name: main, resources: {limits: {nvidia.com/gpu: '4'}}}]}}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: work
      annotations: {gpu-usher/accelerator: l4, gpu-usher/patch: '{"version":1,"tolerations":["nvidia.com/gpu:NoSchedule"],"nodeSelector":{"cloud.google.com/gke-accelerator":"nvidia-l4"}}'}
    spec: {containers: *one, nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}, tolerations: &gpu [{key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}]}
  explain: [work]
  expect: {cause: busy, mentions: [gpu-usher/accelerator, less GPU memory], omits: [nodeSelector], alternative: true}
- name: it was made during an outage, and only untainted nodes are open to it
  objects:
  - {apiVersion: v1, kind: Node, metadata: {name: l4-1}, status: {allocatable: {nvidia.com/gpu: '4'}}}
  - *t4
  - *all
  - *pod
  explain: [work]
  expect: {cause: never, also: [busy], mentions: [Create it again]}
- name: a rollout waits for its own older pods
  objects:
  - *l4
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: serve}, spec: {strategy: {type: Recreate}, template: {spec: {containers: &four [{name: main, resources: {limits: {nvidia.com/gpu: '4'}}}]}}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: old, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: serve-5d8f7c9b64, controller: true}]}, spec: {nodeName: l4-1, containers: *four}}
  - {apiVersion: v1, kind: Pod, metadata: {name: new, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: serve-6c4b8d7f52, controller: true}]}, spec: {containers: *four, tolerations: *gpu}}
  explain: [deploy/serve]
  expect: {cause: busy, mentions: [older pod]}
- name: a snapshot without pods cannot say what is free
  objects:
  - {apiVersion: gpu-usher.io/v1, kind: Snapshot, time: '2100-01-01T00:00:00Z', unread: [pods]}
  - *l4
  manifest: *pod
  expect: {cause: unknown, free: null, alternative: false}
- name: another pool is no alternative for a Job unless it also has room for the pods that run
  objects:
  - *l4
  - &halves {apiVersion: batch/v1, kind: Job, metadata: {name: halves}, spec: {parallelism: 2, template: {spec: {nodeSelector: &on-l4 {cloud.google.com/gke-nodepool: l4}, containers: *four}}}}
  - &running {apiVersion: v1, kind: Pod, metadata: {name: halves-a, ownerReferences: &of-halves [{apiVersion: batch/v1, kind: Job, name: halves, controller: true}]}, spec: {nodeName: l4-1, containers: *four}, status: {phase: Running}}
  - &waiting {apiVersion: v1, kind: Pod, metadata: {name: halves-b, ownerReferences: *of-halves}, spec: {nodeSelector: *on-l4, containers: *four, tolerations: *gpu}}
  - &relief {apiVersion: v1, kind: Node, metadata: {name: relief-1, labels: &relief-labels {cloud.google.com/gke-nodepool: relief, cloud.google.com/gke-accelerator: nvidia-l4}}, status: &four-free {allocatable: {cpu: '32', memory: 128Gi, nvidia.com/gpu: '4'}}}
  explain: [job/halves]
  expect: {cause: busy, alternative: false}
- name: with room for both it is one
  objects: [*l4, *halves, *running, *waiting, *relief, {apiVersion: v1, kind: Node, metadata: {name: relief-2, labels: *relief-labels}, status: *four-free}]
  explain: [job/halves]
  expect: {cause: busy, alternative: true, mentions: [pool relief]}
- name: while the autoscaler tries again, its Event has the last error
  config: &retrying {pools: [{name: big, labels: {eks.amazonaws.com/nodegroup: big}, allocatable: {nvidia.com/gpu: 4}}]}
  objects:
  - &in-progress {apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-autoscaler-status, namespace: kube-system}, data: {status: '{autoscalerStatus: Running, nodeGroups: [{name: big, health: {maxSize: 2, cloudProviderTarget: 1, nodeCounts: {registered: {total: 0}}}, scaleUp: {status: InProgress}}]}'}}
  - &for-big {apiVersion: v1, kind: Pod, metadata: {name: work}, spec: {containers: *four, tolerations: *gpu}}
  - {apiVersion: v1, kind: Event, metadata: {name: e, namespace: kube-system}, involvedObject: &status {kind: ConfigMap, name: cluster-autoscaler-status, namespace: kube-system}, source: &autoscaler {component: cluster-autoscaler}, reason: ScaleUpFailed, message: 'Failed adding 1 nodes to group big due to OutOfResource.RESOURCE_POOL_EXHAUSTED'}
  explain: [work]
  expect: {cause: scale-up-failing, mentions: [RESOURCE_POOL_EXHAUSTED]}
- name: a tenant's Events say nothing of a pool, or of another tenant's pod
  config: *retrying
  objects:
  - *in-progress
  - *for-big
  - {apiVersion: v1, kind: Event, metadata: {name: e1, namespace: ads}, involvedObject: *status, source: *autoscaler, reason: ScaleUpFailed, message: 'Failed adding 1 nodes to group big due to MADE_UP'}
  - {apiVersion: v1, kind: Event, metadata: {name: e2, namespace: ads}, involvedObject: {kind: NodeClaim, name: big-x1, namespace: ads}, source: {component: karpenter}, reason: InsufficientCapacityError, message: MADE_UP}
  - {apiVersion: v1, kind: Event, metadata: {name: e3, namespace: ads}, involvedObject: {kind: Pod, name: work, namespace: default}, source: *autoscaler, reason: FailedScaleUp, message: MADE_UP}
  explain: [work]
  expect: {cause: scaling-up, omits: [MADE_UP]}

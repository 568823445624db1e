# More of the kinds of fault in harm.yaml.
- name: a selector that still holds stays after a later webhook
  limits: {google.com/tpu: 4}
  then: {spec: {tolerations: [{key: example.com/mesh, operator: Exists}]}}
  expect: {verdict: allow, unchanged: true}
- name: a later webhook queues the pod, and the queue picks the model
  cluster: gke-autoscaled
  limits: {nvidia.com/gpu: 8}
  then: {spec: {schedulingGates: [{name: kueue.x-k8s.io/admission}]}}
  expect: {verdict: allow, nodeSelector: {}}
- name: a pod that is refused after a later webhook is not blamed for our selector
  cluster: gke-autoscaled
  limits: {nvidia.com/gpu: 8}
  then: {spec: {nodeSelector: {cloud.google.com/gke-nodepool: t4}}}
  expect: {verdict: deny, code: TOO_LARGE, omits: [nvidia-tesla-a100]}
- name: a model that the class gives anyway is not written beside it
  cluster: cpu-only
  objects: [{apiVersion: cloud.google.com/v1, kind: ComputeClass, metadata: {name: infer}, spec: {nodePoolAutoCreation: {enabled: true}, priorities: [{machineType: g2-standard-4}]}}]
  metadata: {annotations: {gpu-usher/pool: infer, gpu-usher/accelerator: l4}}
  limits: &gpu {nvidia.com/gpu: 1}
  expect: {verdict: allow, nodeSelector: {cloud.google.com/compute-class: infer}}
- name: a whitelist that allows the taint's value gets that value
  objects:
  - {apiVersion: v1, kind: Namespace, metadata: {name: strict, annotations: {scheduler.alpha.kubernetes.io/tolerationsWhitelist: '[{"key": "nvidia.com/gpu", "value": "present"}]'}}}
  namespace: strict
  limits: *gpu
  expect: {verdict: allow, has: {tolerations: [{key: nvidia.com/gpu, operator: Equal, value: present}]}}
- name: a whitelist that shuts every node out is named, and no fix defies it
  cluster: aks
  objects: [{apiVersion: v1, kind: Namespace, metadata: {name: strict, annotations: {scheduler.alpha.kubernetes.io/tolerationsWhitelist: '[{"key": "a"}]'}}}]
  namespace: strict
  limits: *gpu
  expect: {verdict: deny, code: UNTOLERATED_TAINT, mentions: [tolerationsWhitelist], omits: [add a toleration]}
- name: health words in camel case and in a value pass
  cluster: none
  objects:
  - {apiVersion: v1, kind: Node, metadata: {name: gpu-1}, status: {allocatable: *gpu}, spec: {taints: [{key: example.com/DriverNotReady, effect: NoSchedule},
      {key: example.com/health, value: XidError, effect: NoSchedule}, {key: gpu, value: maintenance, effect: NoSchedule}]}}
  limits: *gpu
  expect: {verdict: allow, unchanged: true}
- name: a team called maintenance is a team
  cluster: none
  objects: [{apiVersion: v1, kind: Node, metadata: {name: gpu-1}, status: {allocatable: *gpu}, spec: {taints: [{key: example.com/team, value: maintenance, effect: NoSchedule}]}}]
  limits: *gpu
  expect: {verdict: deny, code: UNTOLERATED_TAINT, mentions: [reserved], omits: [unlabelled]}
- name: a taint that only sounds like an accelerator is reserved
  cluster: none
  objects: [{apiVersion: v1, kind: Node, metadata: {name: gpu-1}, status: {allocatable: *gpu}, spec: {taints: [{key: example.com/gpu-research, effect: NoSchedule}]}}]
  limits: *gpu
  expect: {verdict: deny, code: UNTOLERATED_TAINT}
- name: the beta annotation outranks a claim's class
  objects: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: old, annotations: {volume.beta.kubernetes.io/storage-class: anywhere}}, spec: {storageClassName: only-d}}]
  limits: *gpu
  spec: {volumes: [{name: v, persistentVolumeClaim: {claimName: old}}]}
  expect: {verdict: allow}
- name: a spare volume's class is its beta annotation
  objects:
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: spare, annotations: {volume.beta.kubernetes.io/storage-class: only-d}}, spec: {}}
  limits: *gpu
  spec: {volumes: [{name: v, persistentVolumeClaim: {claimName: new-in-d}}]}
  expect: {verdict: allow}
- name: an ephemeral volume's class is its beta annotation
  limits: *gpu
  spec: {volumes: [{name: v, ephemeral: {volumeClaimTemplate: {metadata: {annotations: {volume.beta.kubernetes.io/storage-class: only-d}}, spec: {}}}}]}
  expect: {verdict: deny, code: NOT_IN_ZONE}
- name: a volume's zone label does not bind a node without one
  cluster: none
  objects:
  - {apiVersion: v1, kind: Node, metadata: {name: gpu-1}, status: {allocatable: *gpu}}
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: pv, labels: {failure-domain.beta.kubernetes.io/zone: a}}, spec: {}}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {volumeName: pv}}
  limits: *gpu
  spec: {volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]}
  expect: {verdict: allow}
- name: a DRA node with an old plugin's capacity
  cluster: none
  objects:
  - {apiVersion: v1, kind: Node, metadata: {name: gpu-1}, status: {capacity: {nvidia.com/gpu: 1}, allocatable: {nvidia.com/gpu: 0}}}
  - {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu.nvidia.com}, spec: {extendedResourceName: nvidia.com/gpu}}
  - {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: s}, spec: {driver: gpu.nvidia.com, nodeName: gpu-1, devices: [{name: a}, {name: b}]}}
  limits: {nvidia.com/gpu: 2}
  expect: {verdict: allow}
- name: a cluster of virtual nodes
  cluster: none
  objects: [{apiVersion: v1, kind: Node, metadata: {name: v, labels: {type: virtual-kubelet}}}]
  limits: *gpu
  expect: {verdict: warn, code: UNVERIFIED}
- name: one virtual node among real ones is no doubt
  objects: [{apiVersion: v1, kind: Node, metadata: {name: v, labels: {type: virtual-kubelet}}}]
  limits: {nvidia.com/gpu: 64}
  expect: {verdict: deny, code: TOO_LARGE}
- name: two HAMi shares on a node with two cards
  cluster: none
  objects: [{apiVersion: v1, kind: Node, metadata: {name: gpu-1, labels: {nvidia.com/gpu.count: '2'}}, status: {allocatable: {nvidia.com/gpu: 20}}}]
  limits: {nvidia.com/gpu: 2, nvidia.com/gpumem: 3000}
  expect: {verdict: allow}
- name: a HAMi vendor's parameters are not looked for on nodes
  cluster: none
  objects: [{apiVersion: v1, kind: Node, metadata: {name: gpu-1}, status: {allocatable: {hygon.com/dcunum: 4}}}]
  limits: {hygon.com/dcunum: 1, hygon.com/dcumem: 2000, hygon.com/dcucores: 30}
  expect: {verdict: allow}
- name: a HAMi vendor that no node has
  limits: {cambricon.com/vmlu: 1, cambricon.com/mlu.smlu.vmemory: 20}
  expect: {verdict: deny, code: NOT_OFFERED, omits: [Fix]}
- name: a name like an advertised one is not its typo
  objects: [{apiVersion: v1, kind: Node, metadata: {name: gpu-1}, status: {allocatable: {example.com/gpu-a: 1}}}]
  limits: {example.com/gpu-b: 1}
  expect: {verdict: warn, code: UNVERIFIED}
- name: another kind of processor is no typo
  limits: {nvidia.com/dpu: 1}
  expect: {verdict: warn, code: UNVERIFIED}
- name: two letters swapped are one
  limits: {nvidia.com/gup: 1}
  expect: {verdict: deny, code: UNKNOWN_RESOURCE}
- name: a RuntimeClass's selector binds a template
  objects: &kata
  - {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: kata}, handler: kata, overhead: {podFixed: {cpu: 1}},
     scheduling: {nodeSelector: {cloud.google.com/gke-nodepool: l4}}}
  wrap: {apiVersion: apps/v1, kind: Deployment}
  limits: {nvidia.com/gpu: 2}
  spec: {runtimeClassName: kata, nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-p100}}
  expect: {verdict: deny, code: NO_MATCHING_NODE, mentions: [RuntimeClass kata]}
- name: a RuntimeClass's overhead counts in a template
  objects: *kata
  wrap: {apiVersion: apps/v1, kind: Deployment}
  limits: {nvidia.com/gpu: 1, cpu: 3500m}
  spec: {runtimeClassName: kata}
  expect: {verdict: deny, code: TOO_LARGE, mentions: [to 2]}
- name: a request without a limit in a custom resource
  wrap: {apiVersion: ray.io/v1, kind: RayCluster, at: spec.headGroupSpec.template}
  spec: {containers: [{name: main, resources: {requests: *gpu}}]}
  expect: {verdict: warn, code: INVALID_REQUEST, mentions: [no limit]}
- name: a word for an operator
  metadata: {annotations: {gpu-usher/accelerator: not l4}}
  limits: *gpu
  expect: {verdict: deny, code: INVALID_ANNOTATION}
- name: a model with a space is no operator
  cluster: onprem
  metadata: {annotations: {gpu-usher/accelerator: A100 80GB}}
  limits: *gpu
  expect: {verdict: allow}
- name: a switch that is neither on nor off
  metadata: {annotations: {gpu-usher/inject: "no"}}
  limits: *gpu
  expect: {verdict: deny, code: INVALID_ANNOTATION}
- name: a misspelt prefix
  metadata: {annotations: {gpu-usher.io/pool: l4}}
  limits: *gpu
  expect: {verdict: warn, code: INVALID_ANNOTATION, mentions: [gpu-usher/pool]}
- name: ours as a label
  metadata: {labels: {gpu-usher/accelerator: l4}}
  limits: *gpu
  expect: {verdict: warn, code: INVALID_ANNOTATION, mentions: [label]}
- name: a pod without an accelerator is not told about its annotations
  metadata: {annotations: {gpu-usher/accelerator: '!l4', gpu-usher/acclerator: l4}}
  limits: {cpu: 1}
  expect: {verdict: warn, code: NO_ACCELERATOR_REQUESTED, omits: [INVALID_ANNOTATION], unchanged: true}
- name: no substitute has as much memory, and it says so
  cluster: aks
  objects: [{apiVersion: v1, kind: Node, metadata: {name: t4, labels: {node.kubernetes.io/instance-type: Standard_NC4as_T4_v3}}, status: {allocatable: *gpu}}]
  metadata: {annotations: {gpu-usher/accelerator: h200}}
  limits: *gpu
  expect: {verdict: deny, code: NOT_OFFERED, mentions: [less GPU memory, 16 GB, 141 GB]}
- name: a slice's substitute is at least as large
  cluster: none
  objects: [{apiVersion: v1, kind: Node, metadata: {name: gpu-1}, status: {allocatable: {nvidia.com/mig-2g.10gb: 1, nvidia.com/mig-3g.40gb: 1, nvidia.com/mig-7g.80gb: 1}}}]
  limits: {nvidia.com/mig-2g.20gb: 1}
  expect: {verdict: deny, mentions: [with nvidia.com/mig-3g.40gb]}
- name: a fix that overrides the namespace says so
  namespace: team-d
  limits: *gpu
  expect: {verdict: deny, mentions: [overrides the default]}
- name: a fix that also opens a node of no known model says so
  cluster: none
  objects:
  - {apiVersion: v1, kind: Node, metadata: {name: l4, labels: {cloud.google.com/gke-accelerator: nvidia-l4, tier: b}}, status: {allocatable: {nvidia.com/gpu: 1}}}
  - {apiVersion: v1, kind: Node, metadata: {name: bare, labels: {tier: a}}, status: {allocatable: {nvidia.com/gpu: 1}}}
  limits: {nvidia.com/gpu: 1}
  spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-t4}, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [
    {matchExpressions: [{key: tier, operator: In, values: [a]}]}, {matchExpressions: [{key: tier, operator: In, values: [b]}]}]}}}}
  expect: {verdict: deny, mentions: [may have less GPU memory]}
- name: affinity terms are alternatives, and the message says so
  limits: {nvidia.com/gpu: 1}
  spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [
    {matchExpressions: [{key: kubernetes.io/arch, operator: In, values: [s390x]}]}, {matchExpressions: [{key: kubernetes.io/os, operator: In, values: [plan9]}]}]}}}}
  expect: {verdict: deny, code: NO_MATCHING_NODE, mentions: [or kubernetes.io/os=plan9]}
- name: a fix that leads only to a fenced node says so
  cluster: none
  objects:
  - {apiVersion: v1, kind: Node, metadata: {name: a, labels: {gpu-usher/pool: p, topology.kubernetes.io/zone: z-a}},
    spec: {taints: [{key: lent, effect: NoSchedule}]}, status: {allocatable: {nvidia.com/gpu: 1}}}
  - {apiVersion: v1, kind: Node, metadata: {name: b, labels: {gpu-usher/pool: p, topology.kubernetes.io/zone: z-b}}, status: {allocatable: {nvidia.com/gpu: 1}}}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: default}, spec: {volumeName: disk}, status: {phase: Bound}}
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: disk}, spec: {nodeAffinity: {required: {nodeSelectorTerms: [
    {matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [z-a]}]}]}}}}
  limits: {nvidia.com/gpu: 4}
  spec: {volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]}
  expect: {verdict: deny, code: TOO_LARGE, mentions: [fenced off]}

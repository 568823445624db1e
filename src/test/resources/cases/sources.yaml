# --- Pool memory. This is format version 1, which every later release must read.
- name: remembered pool
  cluster: cpu-only
  objects: &memory
  - apiVersion: v1
    kind: ConfigMap
    metadata: {name: gpu-usher-pools, namespace: gpu-usher}
    data:
      pools.json: >
        {"version": 1, "pools": [{"pool": "t4", "zone": "us-east1-b", "lastSeen": "2100-01-01T00:00:00Z",
        "labels": {"cloud.google.com/gke-nodepool": "t4", "cloud.google.com/gke-accelerator": "nvidia-tesla-t4", "topology.kubernetes.io/zone": "us-east1-b"},
        "taints": ["nvidia.com/gpu=present:NoSchedule", "team=ml:NoSchedule"], "allocatable": {"cpu": "3920m", "nvidia.com/gpu": "1"}}]}
  metadata: &t4 {annotations: {gpu-usher/pool: t4}}
  limits: &gpu {nvidia.com/gpu: 1}
  expect: {verdict: warn, code: UNVERIFIED, mentions: [t4], tolerates: ["team=ml:NoSchedule", "nvidia.com/gpu=present:NoSchedule"]}
- name: remembered pool is too small
  cluster: cpu-only
  objects: *memory
  metadata: *t4
  limits: {nvidia.com/gpu: 2}
  expect: {verdict: deny, code: TOO_LARGE}
- name: memory switched off
  cluster: cpu-only
  objects: *memory
  config: {rememberPools: 0}
  limits: *gpu
  expect: {verdict: deny, code: NOT_OFFERED}

# --- Karpenter
- name: Azure NodePool
  config: {addSelectors: true}
  cluster: cpu-only
  objects:
  - apiVersion: karpenter.sh/v1
    kind: NodePool
    metadata: {name: a100}
    spec:
      template:
        spec:
          nodeClassRef: {group: karpenter.azure.com, kind: AKSNodeClass, name: default}
          requirements: [{key: karpenter.azure.com/sku-gpu-name, operator: In, values: [A100]}]
          taints: [{key: sku, value: gpu, effect: NoSchedule}]
          startupTaints: [{key: example.com/warming, effect: NoSchedule}]
  limits: {nvidia.com/gpu: 4, cpu: 64}
  expect: {verdict: allow, tolerates: ["sku=gpu:NoSchedule"], never: ["example.com/warming:NoSchedule"], nodeSelector: {karpenter.azure.com/sku-gpu-name: A100}}
- name: Auto Mode NodePool bounds the count
  cluster: cpu-only
  objects:
  - apiVersion: karpenter.sh/v1
    kind: NodePool
    metadata: {name: small}
    spec: {template: {spec: {nodeClassRef: {group: eks.amazonaws.com}, requirements: [
      {key: eks.amazonaws.com/instance-gpu-manufacturer, operator: In, values: [nvidia]},
      {key: eks.amazonaws.com/instance-gpu-count, operator: In, values: ["1", "4"]}]}}}
  limits: {nvidia.com/gpu: 8}
  expect: {verdict: deny, code: TOO_LARGE, mentions: [small]}
- name: NodePool that rules nothing out
  cluster: cpu-only
  objects: &open
  - {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: any}, spec: {template: {spec: {nodeClassRef: {group: karpenter.k8s.aws}}}}}
  limits: {aws.amazon.com/neuron: 1}
  expect: {verdict: allow}
- name: model by annotation on a NodePool that may start it
  cluster: cpu-only
  objects: *open
  metadata: {annotations: {gpu-usher/accelerator: l40s}}
  limits: *gpu
  expect: {verdict: allow, nodeSelector: {karpenter.k8s.aws/instance-gpu-name: l40s}}
- name: NodePool with a GPU limit of 0
  cluster: cpu-only
  objects:
  - {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: any}, spec: {limits: {nvidia.com/gpu: 0}, template: {spec: {}}}}
  limits: *gpu
  expect: {verdict: deny, code: NOT_OFFERED}
- name: NodePools of machines without GPUs
  cluster: cpu-only
  objects:
  - {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: a}, spec: {template: {spec: {requirements: [
      {key: node.kubernetes.io/instance-type, operator: In, values: [m5.large, c7g.xlarge]}]}}}}
  - {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: b}, spec: {template: {spec: {requirements: [
      {key: karpenter.azure.com/sku-family, operator: In, values: [D, E]}]}}}}
  - {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: c}, spec: {template: {spec: {requirements: [
      {key: karpenter.k8s.aws/instance-gpu-count, operator: DoesNotExist}]}}}}
  limits: *gpu
  expect: {verdict: deny, code: NOT_OFFERED}
- name: NodePool that demands some GPU
  cluster: cpu-only
  objects:
  - {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: g}, spec: {template: {spec: {nodeClassRef: {group: karpenter.k8s.aws},
      requirements: [{key: karpenter.k8s.aws/instance-gpu-count, operator: Gte, values: ["1"]}]}}}}
  limits: *gpu
  expect: {verdict: allow}
- name: NodePool of one vendor has no other's
  cluster: karpenter
  limits: {amd.com/gpu: 1}
  expect: {verdict: deny, code: NOT_OFFERED}
- name: NodePool's plugin may offer MIG
  cluster: karpenter
  limits: {nvidia.com/mig-1g.5gb: 1}
  expect: {verdict: warn, code: UNVERIFIED, tolerates: ["nvidia.com/gpu=true:NoSchedule"]}
- name: a startup taint on a live node is no reason to deny
  cluster: cpu-only
  objects:
  - {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: g}, spec: {limits: {cpu: 0}, template: {spec: {startupTaints: [{key: warming, effect: NoSchedule}]}}}}
  - {apiVersion: v1, kind: Node, metadata: {name: fresh}, spec: {taints: [{key: warming, effect: NoSchedule}]}, status: {allocatable: *gpu}}
  limits: *gpu
  expect: {verdict: allow, never: ["warming:NoSchedule"]}
- name: another project's NodePool is not Karpenter's
  cluster: cpu-only
  objects: [{apiVersion: compute.coreweave.com/v1alpha1, kind: NodePool, metadata: {name: x}, spec: {}}]
  limits: *gpu
  expect: {verdict: deny, code: NOT_OFFERED}

# --- GKE ComputeClasses and auto-provisioning
- name: ComputeClass that names its GPU
  cluster: cpu-only
  objects: &class
  - apiVersion: cloud.google.com/v1
    kind: ComputeClass
    metadata: {name: infer}
    spec:
      nodePoolAutoCreation: {enabled: true}
      priorityDefaults: {location: {zones: [us-east1-b]}}
      priorities:
      - {gpu: {type: nvidia-l4, count: 2}}
      - {machineFamily: n2}
  limits: {nvidia.com/gpu: 2}
  spec: {nodeSelector: {cloud.google.com/compute-class: infer}}
  expect: {verdict: allow, tolerates: ["cloud.google.com/compute-class=infer:NoSchedule", "nvidia.com/gpu=present:NoSchedule"]}
- name: ComputeClass is kept out of that zone
  cluster: cpu-only
  objects: *class
  limits: *gpu
  spec: {nodeSelector: {cloud.google.com/compute-class: infer, topology.kubernetes.io/zone: us-east1-d}}
  expect: {verdict: deny, code: NOT_IN_ZONE, mentions: [us-east1-b]}
- name: a class creates pools only for its own pods
  cluster: cpu-only
  objects: *class
  limits: {google.com/tpu: 4}
  expect: {verdict: deny, code: NOT_OFFERED}
- name: ComputeClass with time-shared GPUs
  cluster: cpu-only
  objects:
  - {apiVersion: cloud.google.com/v1, kind: ComputeClass, metadata: {name: shared}, spec: {priorities: [
      {gpu: {type: nvidia-l4, count: 1, gpuSharing: {sharingStrategy: TIME_SHARING, maxSharedClientsPerGPU: 4}}}]}}
  metadata: {annotations: {gpu-usher/pool: shared}}
  limits: {nvidia.com/gpu: 2}
  expect: {verdict: deny, code: SHARING_LIMIT}
- name: a pool made on demand
  cluster: cpu-only
  objects: &nap [{apiVersion: v1, kind: Node, metadata: {name: n1, labels: {cloud.google.com/gke-nodepool: nap-e2-standard-2-1abc}}}]
  limits: *gpu
  expect: {verdict: warn, code: UNVERIFIED, nodeSelector: {}}
- name: signs are not read when the inventory is complete
  cluster: cpu-only
  objects: *nap
  config: {inventory: complete}
  limits: *gpu
  expect: {verdict: deny, code: NOT_OFFERED}

# --- Machine sets
- name: Cluster API MachineDeployment at zero
  config: {addSelectors: true}
  cluster: cpu-only
  objects: &capi
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata:
      name: mi300
      namespace: default
      annotations:
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "3"
        capacity.cluster-autoscaler.kubernetes.io/gpu-type: amd.com/gpu
        capacity.cluster-autoscaler.kubernetes.io/gpu-count: "8"
        capacity.cluster-autoscaler.kubernetes.io/labels: gpu-usher/accelerator=mi300x,rack=7
        capacity.cluster-autoscaler.kubernetes.io/taints: amd.com/gpu=yes:NoSchedule
    spec: {replicas: 0, template: {spec: {failureDomain: us-east1-c}}}
  limits: {amd.com/gpu: 8}
  expect: {verdict: allow, tolerates: ["amd.com/gpu=yes:NoSchedule"], nodeSelector: {gpu-usher/accelerator: mi300x}}
- name: MachineDeployment is in another zone
  cluster: cpu-only
  objects: *capi
  limits: {amd.com/gpu: 1}
  spec: {nodeSelector: {topology.kubernetes.io/zone: us-east1-d}}
  expect: {verdict: deny, code: NOT_IN_ZONE, mentions: [us-east1-c]}
- name: OpenShift MachineSet with the older annotations
  cluster: cpu-only
  objects:
  - apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    metadata: {name: g4, annotations: {machine.openshift.io/GPU: "1", machine.openshift.io/vCPU: "4", machine.openshift.io/memoryMb: "16384"}}
    spec: {template: {spec: {providerSpec: {value: {placement: {availabilityZone: us-east-1a}}}}}}
  - {apiVersion: machine.openshift.io/v1beta1, kind: MachineSet, metadata: {name: cpu, annotations: {machine.openshift.io/GPU: "0"}}}
  limits: {nvidia.com/gpu: 1, memory: 17Gi}
  expect: {verdict: deny, code: TOO_LARGE, mentions: [16Gi, g4]}
- name: machine set that says nothing
  cluster: cpu-only
  objects: [{apiVersion: cluster.x-k8s.io/v1beta1, kind: MachinePool, metadata: {name: mute}, spec: {replicas: 0}}]
  limits: *gpu
  expect: {verdict: warn, code: UNVERIFIED, mentions: [mute]}

# --- The cluster-autoscaler's status
- name: old text format, with an empty group
  cluster: cpu-only
  objects: &text
  - apiVersion: v1
    kind: ConfigMap
    metadata: {name: cluster-autoscaler-status, namespace: autoscaler}
    data:
      status: |
        Cluster-autoscaler status at 2024-01-01 00:00:00 +0000 UTC:
        Cluster-wide:
          Health:      Healthy (ready=3 unready=0 notStarted=0 longNotStarted=0 registered=3 longUnregistered=0)

        NodeGroups:
          Name:        eks-gpu-us-west-2a-0a1b
          Health:      Healthy (ready=0 unready=0 notStarted=0 longNotStarted=0 registered=0 longUnregistered=0 cloudProviderTarget=0 (minSize=0, maxSize=2))
          ScaleUp:     NoActivity (ready=0 cloudProviderTarget=0)

          Name:        eks-retired-0a1b
          Health:      Healthy (ready=0 unready=0 notStarted=0 longNotStarted=0 registered=0 longUnregistered=0 cloudProviderTarget=0 (minSize=0, maxSize=0))
  limits: *gpu
  expect: {verdict: warn, code: UNVERIFIED, mentions: [eks-gpu-us-west-2a-0a1b]}
- name: a group that may not grow is no doubt
  cluster: cpu-only
  objects: *text
  limits: *gpu
  spec: {nodeSelector: {topology.kubernetes.io/zone: us-west-2b}}
  expect: {verdict: deny, code: NOT_IN_ZONE, mentions: [us-west-2a]}
- name: a status that we cannot read is doubt
  cluster: cpu-only
  objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-autoscaler-status, namespace: kube-system}, data: {status: "{{ ?"}}]
  limits: *gpu
  expect: {verdict: warn, code: UNVERIFIED}
- name: a running autoscaler without groups is no doubt
  cluster: cpu-only
  objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-autoscaler-status, namespace: kube-system}, data: {status: "autoscalerStatus: Running"}}]
  limits: *gpu
  expect: {verdict: deny, code: NOT_OFFERED}
- name: a group whose device plugin is late may grow into another zone
  cluster: plugin-late
  objects:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-autoscaler-status, namespace: kube-system},
     data: {status: "nodeGroups: [{name: eks-t4-0a1b, health: {maxSize: 3, nodeCounts: {registered: {total: 1}}}}]"}}
  limits: *gpu
  spec: {nodeSelector: {topology.kubernetes.io/zone: us-east1-d}}
  expect: {verdict: warn, code: UNVERIFIED, tolerates: ["nvidia.com/gpu=present:NoSchedule"]}
- name: a growing group is no larger than its nodes
  cluster: eks
  limits: {nvidia.com/gpu: 9}
  expect: {verdict: deny, code: TOO_LARGE}

# --- DRA
- name: a claim is checked for its zone
  cluster: dra
  spec: {resourceClaims: [{name: gpu, resourceClaimTemplateName: one-gpu}], nodeSelector: {topology.kubernetes.io/zone: hall-2}}
  expect: {verdict: deny, code: NOT_IN_ZONE, mentions: [hall-1]}
- name: the implicit name of a class
  cluster: dra
  limits: {deviceclass.resource.kubernetes.io/gpu.nvidia.com: 2}
  expect: {verdict: allow, tolerates: ["nvidia.com/gpu:NoSchedule"]}
- name: class whose driver has published nothing
  cluster: cpu-only
  objects: [{apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu.example.com}, spec: {extendedResourceName: example.com/gpu}}]
  limits: {example.com/gpu: 1}
  expect: {verdict: warn, code: UNVERIFIED, mentions: [gpu.example.com]}
- name: a claim on a network device is not ours
  cluster: dra
  objects:
  - {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: nic.example.com}, spec: {}}
  - {apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: nic, namespace: default}, spec: {devices: {requests: [{exactly: {deviceClassName: nic.example.com}}]}}}
  spec: {resourceClaims: [{name: nic, resourceClaimName: nic}], nodeSelector: {topology.kubernetes.io/zone: nowhere}}
  expect: {verdict: allow, unchanged: true}
- name: a claim with alternatives needs only one
  cluster: dra
  objects:
  - {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu.amd.com}, spec: {}}
  - {apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: any, namespace: default}, spec: {devices: {requests: [
      {firstAvailable: [{deviceClassName: gpu.amd.com}, {deviceClassName: gpu.nvidia.com}]}]}}}
  spec: {resourceClaims: [{name: gpu, resourceClaimName: any}]}
  expect: {verdict: allow, tolerates: ["nvidia.com/gpu:NoSchedule"]}

# --- Sharing, and late plugins
- name: MPS on a node with one GPU
  cluster: cpu-only
  objects:
  - {apiVersion: v1, kind: Node, status: {allocatable: {nvidia.com/gpu: 4}},
     metadata: {name: mps, labels: &mps {cloud.google.com/gke-gpu-sharing-strategy: mps, cloud.google.com/gke-max-shared-clients-per-gpu: "4"}}}
  limits: {nvidia.com/gpu: 2}
  expect: {verdict: allow}
- name: MPS on a node with two
  cluster: cpu-only
  objects: [{apiVersion: v1, kind: Node, metadata: {name: mps, labels: *mps}, status: {allocatable: {nvidia.com/gpu: 8}}}]
  limits: {nvidia.com/gpu: 2}
  expect: {verdict: deny, code: SHARING_LIMIT}
- name: MIG in the single strategy
  cluster: cpu-only
  objects:
  - {apiVersion: v1, kind: Node, status: {allocatable: {nvidia.com/gpu: 7}},
     metadata: {name: mig, labels: {nvidia.com/mig.strategy: single, nvidia.com/gpu.product: A100-SXM4-40GB-MIG-1g.5gb}}}
  limits: {nvidia.com/mig-1g.5gb: 1}
  expect: {verdict: deny, code: NOT_OFFERED, mentions: [nvidia.com/gpu]}
- name: Volcano's vGPU memory is a size
  cluster: cpu-only
  objects: [{apiVersion: v1, kind: Node, metadata: {name: v}, status: {allocatable: {volcano.sh/vgpu-number: 10, volcano.sh/vgpu-memory: 16000}}}]
  limits: {volcano.sh/vgpu-number: 1, volcano.sh/vgpu-memory: 20000}
  expect: {verdict: deny, code: TOO_LARGE}
- name: broken plugin that advertises zero
  cluster: cpu-only
  objects: [{apiVersion: v1, kind: Node, metadata: {name: broken}, status: {allocatable: {amd.com/gpu: 0}}}]
  limits: {amd.com/gpu: 1}
  expect: {verdict: warn, code: UNVERIFIED, mentions: [device plugin]}
- name: only the instance type shows the GPU
  cluster: cpu-only
  objects: [{apiVersion: v1, kind: Node, metadata: {name: booting, labels: {node.kubernetes.io/instance-type: g5.xlarge}}}]
  limits: *gpu
  spec: {nodeSelector: {nvidia.com/gpu.product: NVIDIA-A10G}}
  expect: {verdict: warn, code: UNVERIFIED}
- name: a late plugin is no doubt about another vendor
  cluster: plugin-late
  limits: {amd.com/gpu: 1}
  expect: {verdict: deny, code: NOT_OFFERED}

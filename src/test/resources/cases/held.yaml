# More of the kinds in guarded.yaml and lasting.yaml.
- name: a made-up mirror pod is held to the policy
  cluster: none
  config: &reserved {policy: {reservations: [{pools: [research], namespaces: [research]}], guards: {tolerations: enforce}}}
  objects: &nodes
  - {apiVersion: v1, kind: Node, metadata: {name: r, labels: {gpu-usher/pool: research}}, spec: {taints: [{key: team, value: research, effect: NoSchedule}]},
    status: {allocatable: {cpu: 96, memory: 600Gi, pods: 110, nvidia.com/gpu: 8, example.com/widget: 8, example.com/rdma: 8}}}
  - {apiVersion: v1, kind: Node, metadata: {name: web, labels: {gpu-usher/pool: web}}, spec: {taints: [{key: team, value: web, effect: NoSchedule}]},
    status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}}
  metadata: {annotations: {kubernetes.io/config.mirror: x}}
  spec: {nodeName: r}
  limits: {nvidia.com/gpu: 8}
  expect: {verdict: deny, code: NOT_PERMITTED}
- name: a device that we cannot classify is held too
  cluster: none
  config: *reserved
  objects: *nodes
  limits: {example.com/widget: 1}
  expect: {verdict: deny, code: NOT_PERMITTED}
- name: a network device is not
  cluster: none
  config: *reserved
  objects: *nodes
  limits: {example.com/rdma: 1}
  expect: {verdict: allow, unchanged: true}
- name: the guard covers a reserved pool's own taint
  cluster: none
  config: *reserved
  objects: *nodes
  spec: &squatter {tolerations: [{key: team, value: research}]}
  expect: {verdict: deny, code: UNEARNED_TOLERATION}
- name: but not for the pool's owner
  cluster: none
  namespace: research
  config: *reserved
  objects: *nodes
  spec: *squatter
  expect: {verdict: allow}
- name: nor another pool's taint of the same key
  cluster: none
  config: *reserved
  objects: *nodes
  spec: {tolerations: [{key: team, value: web}]}
  expect: {verdict: allow}
- name: a node's name is no way past the guard
  cluster: none
  config: *reserved
  objects: *nodes
  spec: {nodeName: r}
  expect: {verdict: deny, code: UNEARNED_TOLERATION, mentions: [spec.nodeName]}
- name: a workload that breaks a guard is warned
  cluster: none
  config: *reserved
  objects: *nodes
  wrap: {apiVersion: apps/v1, kind: Deployment}
  spec: *squatter
  expect: {verdict: warn, code: UNEARNED_TOLERATION}
- name: a claim that does not exist earns no toleration
  cluster: dra-models
  config: {policy: {guards: {tolerations: enforce}}}
  spec: {resourceClaims: [{name: g, resourceClaimName: later}]}
  expect: {verdict: deny, code: UNEARNED_TOLERATION}
- name: a claim is held to the limit when it is made
  cluster: dra-models
  config: &one {policy: {limits: [{namespaces: [default], maxPerPod: 1}]}}
  manifest: {apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: c}, spec: {devices: {requests: [{name: g, exactly: {deviceClassName: gpu.nvidia.com, count: 8}}]}}}
  expect: {verdict: deny, code: OVER_LIMIT}
- name: a class that selects anything counts towards a limit
  cluster: dra-models
  config: *one
  objects: [{apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: any}, spec: {}}]
  limits: {deviceclass.resource.kubernetes.io/any: 2}
  expect: {verdict: deny, code: OVER_LIMIT}
- name: one with a choice of network drivers does not
  cluster: dra-models
  config: *one
  objects: [{apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: nics}, spec: {selectors: [{cel: {expression: "device.driver == 'dra.net' || device.driver == 'sriov.example.com'"}}]}}]
  limits: {deviceclass.resource.kubernetes.io/nics: 2}
  expect: {verdict: allow, unchanged: true}
- name: Argo CD applies a Deployment before its NodePool
  cluster: karpenter-families
  wrap: {apiVersion: apps/v1, kind: Deployment, metadata: {annotations: {argocd.argoproj.io/tracking-id: 'llm:apps/Deployment:default/case'}}}
  limits: {nvidia.com/gpu: 1}
  metadata: {annotations: {gpu-usher/pool: llm}}
  expect: {verdict: warn, code: NO_MATCHING_NODE}
- name: a new StatefulSet is only warned while some of its pods can run
  objects:
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: home-case-1, namespace: default}, spec: {volumeName: far}}
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: far}, spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [far]}]}]}}}}
  wrap: {apiVersion: apps/v1, kind: StatefulSet, spec: {replicas: 2, volumeClaimTemplates: [{metadata: {name: home}}]}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: warn, code: NOT_IN_ZONE, mentions: [home-case-1]}
- name: every pool that fits is empty and in back-off
  cluster: none
  config: &two-pools {pools: [{name: big, zones: [us-east-1a], labels: {eks.amazonaws.com/nodegroup: big}, allocatable: {nvidia.com/gpu: 8}},
    {name: spare, zones: [us-east-1b], labels: {eks.amazonaws.com/nodegroup: spare}, allocatable: {nvidia.com/gpu: 8}}]}
  objects: &big-in-back-off
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-autoscaler-status, namespace: kube-system}, data: {status: '{"autoscalerStatus": "Running", "nodeGroups": [
      {"name": "eks-big-1a2b3c4d-1111-2222-3333-444455556666", "health": {"maxSize": 4, "nodeCounts": {"registered": {"total": 0}}}, "scaleUp": {"status": "Backoff", "backoffInfo": {"errorCode": "placeholder-cannot-be-fulfilled"}}},
      {"name": "eks-spare-1a2b3c4d-1111-2222-3333-444455556666", "health": {"maxSize": 4, "nodeCounts": {"registered": {"total": 0}}}}]}'}}
  limits: {nvidia.com/gpu: 8}
  metadata: {annotations: {gpu-usher/pool: big}}
  expect: {verdict: warn, code: SCALE_UP_FAILING, mentions: [placeholder-cannot-be-fulfilled, spare]}
- name: one pool that can grow is enough
  cluster: none
  config: *two-pools
  objects: *big-in-back-off
  limits: {nvidia.com/gpu: 8}
  expect: {verdict: allow}
- name: a fix avoids the zone in back-off
  cluster: none
  config: *two-pools
  objects: *big-in-back-off
  limits: {nvidia.com/gpu: 8}
  metadata: {annotations: {gpu-usher/zone: us-east-1}}
  expect: {verdict: deny, mentions: ['to "us-east-1b"']}

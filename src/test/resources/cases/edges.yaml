- name: a pod without accelerators is left alone, however impossible
  namespace: team-d
  metadata: {annotations: {gpu-usher/pool: nowhere}}
  limits: {cpu: 10000, hugepages-1Gi: 4Gi, vpc.amazonaws.com/pod-eni: 1}
  spec: {nodeSelector: {topology.kubernetes.io/zone: nowhere}}
  expect: {verdict: allow, unchanged: true}
- name: zero of a misspelt name is no request
  limits: {nvidia/gpu: 0}
  expect: {verdict: allow, unchanged: true}
- name: an astronomical count
  limits: {nvidia.com/gpu: "1e999999999"}
  expect: {verdict: deny, code: TOO_LARGE}
- name: a quota prefix on the name
  limits: {limits.nvidia.com/gpu: 1}
  expect: {verdict: deny, code: UNKNOWN_RESOURCE, mentions: [nvidia.com/gpu]}
- name: independent faults are reported together
  limits: {nvidia.com/gpu: 64}
  spec: {nodeSelector: {topology.kubernetes.io/zone: us-east1-d}}
  expect: {verdict: deny, code: NOT_IN_ZONE, mentions: [TOO_LARGE]}
- name: a companion that no GPU node has
  limits: {nvidia.com/gpu: 1, vpc.amazonaws.com/efa: 1}
  expect: {verdict: deny, code: TOO_LARGE, mentions: [vpc.amazonaws.com/efa]}
- name: an ignored name is not looked for
  config: {resources: {ignore: [vpc.amazonaws.com/*]}}
  limits: {nvidia.com/gpu: 1, vpc.amazonaws.com/efa: 1}
  expect: {verdict: allow}
- name: overhead counts
  limits: {nvidia.com/gpu: 1, cpu: 3900m}
  spec: {overhead: {cpu: 250m}, nodeSelector: {cloud.google.com/gke-nodepool: l4}}
  expect: {verdict: deny, code: TOO_LARGE}
- name: a site's own accelerator
  config: {resources: {accelerators: [example.com/*]}}
  objects: [{apiVersion: v1, kind: Node, metadata: {name: x}, spec: {taints: [{key: example.com/xpu, effect: NoSchedule}]}, status: {allocatable: {example.com/xpu: 1}}}]
  limits: {example.com/xpu: 1}
  expect: {verdict: allow, runsOn: [x]}
- name: an unhealthy node that shares the accelerator's taint key
  objects: [{apiVersion: v1, kind: Node, metadata: {name: sick}, spec: {taints: [{key: nvidia.com/gpu, value: unhealthy, effect: NoSchedule}]}, status: {allocatable: {nvidia.com/gpu: 1}}}]
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: allow, runsOn: [p100-b, l4-b, l4-c, shared-v100-c]}
- name: selectors switched off
  config: {addSelectors: false}
  limits: {google.com/tpu: 4}
  expect: {verdict: allow, nodeSelector: {}}
- name: an operator from a later Kubernetes is doubt
  limits: {nvidia.com/gpu: 1}
  spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: v, operator: SemverGt, values: ["1"]}]}]}}}}
  expect: {verdict: warn, code: UNVERIFIED}
- name: line breaks in a selector stay out of a warning
  config: {mode: warn}
  limits: {nvidia.com/gpu: 1}
  spec: {nodeSelector: {"a\nb": "c\r\u001b[31m"}}
  expect: {verdict: warn, code: NO_MATCHING_NODE}
- name: an unbound claim may take a volume that exists in another zone
  objects:
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: spare}, spec: {storageClassName: only-d, nodeAffinity: {required: {nodeSelectorTerms: [
      {matchExpressions: [{key: topology.gke.io/zone, operator: In, values: [us-east1-b]}]}]}}}}
  limits: {nvidia.com/gpu: 1}
  spec: {volumes: [{name: home, persistentVolumeClaim: {claimName: new-in-d}}]}
  expect: {verdict: allow}
- name: an in-tree volume with the old zone key
  objects:
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: old}, spec: {gcePersistentDisk: {pdName: d}, nodeAffinity: {required: {nodeSelectorTerms: [
      {matchExpressions: [{key: failure-domain.beta.kubernetes.io/zone, operator: In, values: [us-east1-b]}]}]}}}}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: old}, spec: {volumeName: old}}
  limits: {nvidia.com/gpu: 1}
  spec: {volumes: [{name: home, persistentVolumeClaim: {claimName: old}}]}
  expect: {verdict: allow}
- name: an ephemeral volume's class
  limits: {nvidia.com/gpu: 1}
  spec: {volumes: [{name: scratch, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: only-d}}}}]}
  expect: {verdict: deny, code: NOT_IN_ZONE, mentions: [scratch]}
- name: a declared pool without allocatable
  cluster: cpu-only
  config: {pools: [{name: vague}]}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: warn, code: UNVERIFIED, mentions: [vague]}
- name: a Job that another controller manages
  wrap: {apiVersion: batch/v1, kind: Job, spec: {managedBy: kueue.x-k8s.io/multikueue}}
  limits: {amd.com/gpu: 1}
  expect: {verdict: allow}
- name: a workload that is being deleted
  wrap: {apiVersion: apps/v1, kind: StatefulSet, metadata: {deletionTimestamp: "2030-01-01T00:00:00Z"}}
  limits: {amd.com/gpu: 1}
  expect: {verdict: allow}
- name: workloads switched off
  config: {workloads: "off"}
  wrap: {apiVersion: apps/v1, kind: Deployment}
  limits: {amd.com/gpu: 1}
  expect: {verdict: allow}
- name: an Argo template's container
  wrap: {apiVersion: argoproj.io/v1alpha1, kind: Workflow, at: unused, spec: {templates: [{name: train, container: {resources: {limits: {nvidia/gpu: 1}}}}]}}
  expect: {verdict: warn, code: UNKNOWN_RESOURCE, mentions: [spec.templates]}
- name: a Terraform pod is told about drift
  metadata: {managedFields: [{manager: HashiCorp}]}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: warn, code: TERRAFORM_DRIFT}
- name: a node's memory in KiB is also given in GiB
  cluster: none
  objects:
  - {apiVersion: v1, kind: Node, metadata: {name: one}, status: {allocatable: {nvidia.com/gpu: 1, memory: 16069148Ki, pods: 110}}}
  limits: {nvidia.com/gpu: 1, memory: 32Gi}
  expect: {verdict: deny, code: TOO_LARGE, mentions: [16069148Ki, 15Gi]}
- name: a node that lists no CPU gives a fix, though there is no room to leave for DaemonSets
  cluster: none
  objects:
  - {apiVersion: v1, kind: Node, metadata: {name: one}, status: {allocatable: {nvidia.com/gpu: 1, memory: 16Gi, pods: 110}}}
  limits: {nvidia.com/gpu: 1, cpu: 2}
  expect: {verdict: deny, code: TOO_LARGE, mentions: ["Fix:"]}

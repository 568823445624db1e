# Siblings of the cases in policy.yaml.
- name: a pool that has yet to come is shut out by name
  cluster: shared
  config: {policy: {reservations: [{pools: [b200], namespaces: [research]}]}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: allow, has: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: cloud.google.com/gke-nodepool, operator: NotIn, values: [b200]}]}]}}}}}
- name: unseen pools soften nothing
  cluster: shared
  config: {inventory: partial, policy: {reservations: [{models: [a100], namespaces: [research]}]}}
  spec: {nodeSelector: {cloud.google.com/gke-nodepool: a100}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: deny, code: NOT_PERMITTED, mentions: [Fix]}
- name: nor for a closed model
  cluster: shared
  config: {inventory: partial, policy: {reservations: [{models: [a100], namespaces: [research]}]}}
  metadata: {annotations: {gpu-usher/accelerator: a100}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: deny, code: NOT_PERMITTED, mentions: [Fix]}
- name: the largest size named is one that the namespace may have
  cluster: shared
  config: {policy: {reservations: [{pools: [h100], namespaces: [research]}]}}
  limits: {nvidia.com/gpu: 64}
  expect: {verdict: deny, code: TOO_LARGE, omits: [pool h100]}
- name: an affinity that is too long to say is not half said
  cluster: shared
  config: {policy: {reservations: [{pools: [h100, a100, l4, l4-spot], namespaces: [research]}]}}
  metadata: {annotations: {gpu-usher/inject: "false"}}
  spec: {tolerations: [{operator: Exists}]}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: deny, code: NOT_PERMITTED, mentions: [gpu-usher check], omits: [1 more]}
- name: a forged record
  cluster: shared
  config: {policy: {reservations: [{pools: [h100], namespaces: [research]}]}}
  metadata: {annotations: {gpu-usher/inject: "false", gpu-usher/placed: "selects cloud.google.com/gke-nodepool!=h100 (policy)"}}
  spec: {tolerations: [{operator: Exists}]}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: deny, code: NOT_PERMITTED}
- name: the policy is enforced in a cluster that only warns
  cluster: shared
  config: {mode: warn, policy: {mode: enforce, reservations: [{pools: [h100], namespaces: [research]}]}}
  metadata: {annotations: {gpu-usher/pool: h100}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: deny, code: NOT_PERMITTED}
- name: a pod that is only warned for its size is confined all the same
  cluster: shared
  config: {mode: warn, policy: {mode: enforce, reservations: [{pools: [h100], namespaces: [research]}]}}
  limits: {nvidia.com/gpu: 64}
  expect: {verdict: warn, code: TOO_LARGE, has: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: cloud.google.com/gke-nodepool, operator: NotIn}]}]}}}}}
- name: so is one whose annotation cannot be read
  cluster: shared
  config: {mode: warn, policy: {mode: enforce, reservations: [{pools: [h100], namespaces: [research]}]}}
  metadata: {annotations: {gpu-usher/zone: "!a"}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: warn, code: INVALID_ANNOTATION, has: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: cloud.google.com/gke-nodepool, operator: NotIn}]}]}}}}}
- name: a policy in audit mode changes nothing
  cluster: shared
  config: {policy: {mode: audit, reservations: [{models: [a100], namespaces: [research]}]}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: allow, runsOn: [t4, l4, a100]}
- name: one on trial does not confine, and says nothing of a pod that it would
  cluster: shared
  config: {policy: {mode: warn, reservations: [{models: [a100], namespaces: [research]}]}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: allow, runsOn: [t4, l4, a100]}
- name: an open node by name
  cluster: shared
  config: {policy: {reservations: [{pools: [h100], namespaces: [research]}]}}
  spec: {nodeName: t4}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: allow, lacks: [affinity]}
- name: an unknown node by name is left to the kubelet, which heeds affinity
  cluster: shared
  config: {policy: {reservations: [{pools: [h100], namespaces: [research]}]}}
  spec: {nodeName: later}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: warn, has: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{operator: NotIn}]}]}}}}}
- name: a later webhook sends it to a closed pool
  cluster: shared
  config: {policy: {reservations: [{pools: [h100], namespaces: [research]}]}}
  then: {spec: {nodeSelector: {cloud.google.com/gke-nodepool: h100}}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: deny}
- name: a reservation does not open a spot taint
  cluster: shared
  config: {policy: {reservations: [{pools: [l4-spot], namespaces: [research]}]}}
  namespace: research
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: allow, runsOn: [t4, l4, a100]}
- name: every reservation of a pool must be met
  cluster: shared
  config: {policy: {reservations: [{pools: [h100], namespaces: [web]}, {models: [h100], namespaces: [research]}]}}
  namespace: web
  metadata: {annotations: {gpu-usher/pool: h100}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: deny, code: NOT_PERMITTED}
- name: within a limit, pools and models are a union
  cluster: shared
  config: {policy: {limits: [{namespaces: [default], pools: [a100], models: [t4]}]}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: allow, runsOn: [t4, a100]}
- name: a namespace not seen yet is held to limits by label
  cluster: shared
  objects:
  - {apiVersion: v1, kind: Namespace, metadata: {name: kube-system}}
  config: {policy: {limits: [{namespaceLabels: {tier: intern}, maxPerPod: 1}]}}
  namespace: new
  limits: {nvidia.com/gpu: 2}
  expect: {verdict: deny, code: OVER_LIMIT}
- name: where only a daemon tells the model, an open one is required
  cluster: none
  objects:
  - {apiVersion: v1, kind: Node, metadata: {name: a, labels: {nvidia.com/gpu.product: NVIDIA-A100-SXM4-80GB}}, spec: {taints: []}, status: {allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 1}}}
  - {apiVersion: v1, kind: Node, metadata: {name: t, labels: {nvidia.com/gpu.product: Tesla-T4}}, spec: {taints: []}, status: {allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 1}}}
  - {apiVersion: v1, kind: Node, metadata: {name: new, labels: {x: y}}, spec: {taints: []}, status: {allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 1}}}
  - {apiVersion: v1, kind: Node, metadata: {name: amd, labels: {x: y}}, spec: {taints: []}, status: {allocatable: {cpu: 8, memory: 32Gi, amd.com/gpu: 1}}}
  config: {policy: {reservations: [{models: [a100], namespaces: [research]}]}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: allow, runsOn: [t]}
- name: another vendor's nodes are not closed by it
  cluster: none
  objects:
  - {apiVersion: v1, kind: Node, metadata: {name: a, labels: {nvidia.com/gpu.product: NVIDIA-A100-SXM4-80GB}}, spec: {taints: []}, status: {allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 1}}}
  - {apiVersion: v1, kind: Node, metadata: {name: t, labels: {nvidia.com/gpu.product: Tesla-T4}}, spec: {taints: []}, status: {allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 1}}}
  - {apiVersion: v1, kind: Node, metadata: {name: new, labels: {x: y}}, spec: {taints: []}, status: {allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 1}}}
  - {apiVersion: v1, kind: Node, metadata: {name: amd, labels: {x: y}}, spec: {taints: []}, status: {allocatable: {cpu: 8, memory: 32Gi, amd.com/gpu: 1}}}
  config: {policy: {reservations: [{models: [a100], namespaces: [research]}]}}
  limits: {amd.com/gpu: 1}
  expect: {verdict: allow, runsOn: [amd]}
- name: where no label tells, the pod is refused
  cluster: none
  objects:
  - {apiVersion: v1, kind: Node, metadata: {name: new, labels: {x: y}}, spec: {taints: []}, status: {allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 1}}}
  config: {policy: {reservations: [{models: [a100], namespaces: [research]}]}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: deny, code: NOT_PERMITTED}
- name: a declared pool without a label cannot be shut out
  cluster: shared
  config: {pools: [{name: big, allocatable: {nvidia.com/gpu: 8}}], policy: {reservations: [{pools: [big], namespaces: [research]}]}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: deny, code: NOT_PERMITTED}
- name: node groups are told by machine type
  cluster: none
  objects:
  - {apiVersion: v1, kind: Node, metadata: {name: g, labels: {eks.amazonaws.com/nodegroup: g, node.kubernetes.io/instance-type: g4dn.xlarge}}, spec: {taints: []}, status: {allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 1}}}
  - {apiVersion: v1, kind: Node, metadata: {name: p, labels: {eks.amazonaws.com/nodegroup: p, node.kubernetes.io/instance-type: p4d.24xlarge}}, spec: {taints: []}, status: {allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 8}}}
  config: {policy: {reservations: [{models: [a100], namespaces: [research]}]}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: allow, runsOn: [g], has: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: node.kubernetes.io/instance-type, operator: NotIn, values: [p4d.24xlarge, p4de.24xlarge]}]}]}}}}}
- name: a NodePool keeps its open machines
  cluster: none
  objects:
  - {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: any}, spec: {template: {spec: {nodeClassRef: {group: karpenter.k8s.aws}}}}}
  config: {policy: {reservations: [{models: [a100], namespaces: [research]}]}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: allow, has: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: karpenter.k8s.aws/instance-gpu-name, operator: NotIn, values: [a100]}]}]}}}}}
- name: an open compute class gets no affinity
  cluster: shared
  objects:
  - {apiVersion: cloud.google.com/v1, kind: ComputeClass, metadata: {name: small}, spec: {priorities: [{gpu: {type: nvidia-l4, count: 1}}], nodePoolAutoCreation: {enabled: true}, whenUnsatisfiable: DoNotScaleUp}}
  - {apiVersion: cloud.google.com/v1, kind: ComputeClass, metadata: {name: mixed}, spec: {priorities: [{gpu: {type: nvidia-l4, count: 1}}, {gpu: {type: nvidia-tesla-a100, count: 1}}], nodePoolAutoCreation: {enabled: true}, whenUnsatisfiable: DoNotScaleUp}}
  config: {policy: {reservations: [{models: [a100], namespaces: [research]}]}}
  spec: {nodeSelector: {cloud.google.com/compute-class: small}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: allow, lacks: [affinity]}
- name: a class that may make a closed model
  cluster: shared
  objects:
  - {apiVersion: cloud.google.com/v1, kind: ComputeClass, metadata: {name: small}, spec: {priorities: [{gpu: {type: nvidia-l4, count: 1}}], nodePoolAutoCreation: {enabled: true}, whenUnsatisfiable: DoNotScaleUp}}
  - {apiVersion: cloud.google.com/v1, kind: ComputeClass, metadata: {name: mixed}, spec: {priorities: [{gpu: {type: nvidia-l4, count: 1}}, {gpu: {type: nvidia-tesla-a100, count: 1}}], nodePoolAutoCreation: {enabled: true}, whenUnsatisfiable: DoNotScaleUp}}
  config: {policy: {reservations: [{models: [a100], namespaces: [research]}]}}
  spec: {nodeSelector: {cloud.google.com/compute-class: mixed}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: deny, code: NOT_PERMITTED}
- name: a claim that we have not seen is confined
  cluster: shared
  config: {policy: {reservations: [{pools: [h100], namespaces: [research]}]}}
  spec: {resourceClaims: [{name: c0, resourceClaimTemplateName: x}]}
  limits: {}
  expect: {verdict: warn, has: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{operator: NotIn}]}]}}}}}
- name: and cannot be counted
  cluster: shared
  config: {policy: {limits: [{namespaces: ["*"], maxPerPod: 1}]}}
  spec: {resourceClaims: [{name: c0, resourceClaimTemplateName: x}]}
  limits: {}
  expect: {verdict: deny, code: OVER_LIMIT}
- name: nor can all devices
  cluster: shared
  objects:
  - {apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: x, namespace: default}, spec: {spec: {devices: {requests: [{name: g, exactly: {deviceClassName: gpu.nvidia.com, allocationMode: All}}]}}}}
  config: {policy: {limits: [{namespaces: ["*"], maxPerPod: 1}]}}
  spec: {resourceClaims: [{name: c0, resourceClaimTemplateName: x}]}
  limits: {}
  expect: {verdict: deny, code: OVER_LIMIT}
- name: a template counts each time it is named
  cluster: shared
  objects:
  - {apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: x, namespace: default}, spec: {spec: {devices: {requests: [{name: g, exactly: {deviceClassName: gpu.nvidia.com, count: 1}}]}}}}
  config: {policy: {limits: [{namespaces: ["*"], maxPerPod: 1}]}}
  spec: {resourceClaims: [{name: c0, resourceClaimTemplateName: x}, {name: c1, resourceClaimTemplateName: x}]}
  limits: {}
  expect: {verdict: deny, code: OVER_LIMIT, mentions: ['2']}
- name: the variable from a ConfigMap, in an init container
  cluster: shared
  config: {policy: {guards: {visibleDevices: warn}}}
  spec: {initContainers: [{name: i, env: [{name: NVIDIA_VISIBLE_DEVICES, valueFrom: {configMapKeyRef: {name: a, key: b}}}]}]}
  limits: {}
  expect: {verdict: warn, code: DEVICE_BYPASS}
- name: an update adds a wildcard
  cluster: shared
  config: {policy: {guards: {tolerations: enforce}}}
  spec: {tolerations: [{operator: Exists}]}
  old: {spec: {}}
  limits: {}
  expect: {verdict: deny, code: UNEARNED_TOLERATION}
- name: a pod from before the guard can be updated
  cluster: shared
  config: {policy: {guards: {tolerations: enforce}}}
  spec: {tolerations: [{operator: Exists}]}
  old: {metadata: {labels: {a: b}}}
  limits: {}
  expect: {verdict: allow}
- name: memory by machine type
  cluster: none
  objects:
  - {apiVersion: v1, kind: Node, metadata: {name: g, labels: {eks.amazonaws.com/nodegroup: g, node.kubernetes.io/instance-type: g4dn.xlarge}}, spec: {taints: []}, status: {allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 1}}}
  - {apiVersion: v1, kind: Node, metadata: {name: p, labels: {eks.amazonaws.com/nodegroup: p, node.kubernetes.io/instance-type: p4d.24xlarge}}, spec: {taints: []}, status: {allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 8}}}
  metadata: {annotations: {gpu-usher/min-memory: "40"}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: allow, runsOn: [p]}
- name: memory on a NodePool
  cluster: none
  objects:
  - {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: any}, spec: {template: {spec: {nodeClassRef: {group: karpenter.k8s.aws}}}}}
  metadata: {annotations: {gpu-usher/min-memory: 80G}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: allow}
- name: a partitioned card has the memory of its slice
  cluster: shared
  objects:
  - {apiVersion: v1, kind: Node, metadata: {name: mig, labels: {cloud.google.com/gke-nodepool: mig, cloud.google.com/gke-accelerator: nvidia-tesla-a100, cloud.google.com/gke-gpu-partition-size: 1g.5gb}}, spec: {taints: []}, status: {allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 7}}}
  metadata: {annotations: {gpu-usher/min-memory: 40Gi}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: allow, runsOn: [a100]}
- name: spot on a NodePool
  cluster: none
  objects:
  - {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: any}, spec: {template: {spec: {nodeClassRef: {group: karpenter.k8s.aws}}}}}
  metadata: {annotations: {gpu-usher/spot: require}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: allow, nodeSelector: {karpenter.sh/capacity-type: spot}}
- name: spot where there is none
  cluster: none
  objects:
  - {apiVersion: v1, kind: Node, metadata: {name: g, labels: {eks.amazonaws.com/nodegroup: g, node.kubernetes.io/instance-type: g4dn.xlarge}}, spec: {taints: []}, status: {allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 1}}}
  - {apiVersion: v1, kind: Node, metadata: {name: p, labels: {eks.amazonaws.com/nodegroup: p, node.kubernetes.io/instance-type: p4d.24xlarge}}, spec: {taints: []}, status: {allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 8}}}
  metadata: {annotations: {gpu-usher/spot: require}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: deny, code: NO_MATCHING_NODE, mentions: [allow]}
- name: spot as a namespace's default
  cluster: shared
  objects:
  - {apiVersion: v1, kind: Namespace, metadata: {name: default, annotations: {gpu-usher/spot: require}}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: allow, runsOn: [l4-spot]}
- name: spot that is neither
  cluster: shared
  metadata: {annotations: {gpu-usher/spot: "yes"}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: deny, code: INVALID_ANNOTATION}
- name: models in order of preference
  cluster: shared
  config: {prefer: [l4, h200, t4]}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: allow, has: {affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 100, preference: {matchExpressions: [{values: [nvidia-l4]}]}}, {weight: 33}]}}}}
- name: a pod's own preference is not outweighed
  cluster: shared
  config: {prefer: smallest}
  spec: {affinity: {podAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1}]}}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: allow}
- name: a class whose overhead would cost the pod its place is left out
  cluster: shared
  objects:
  - {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: big}, handler: x, overhead: {podFixed: {cpu: 1}}}
  config: {runtimeClasses: {nvidia.com/gpu: big}}
  limits: {nvidia.com/gpu: 1, cpu: 15}
  expect: {verdict: allow, lacks: [runtimeClassName, overhead]}
- name: so is one whose selector disagrees
  cluster: shared
  objects:
  - {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: l4}, handler: x, scheduling: {nodeSelector: {cloud.google.com/gke-nodepool: l4}}}
  config: {runtimeClasses: {nvidia.com/gpu: l4}}
  spec: {nodeSelector: {cloud.google.com/gke-nodepool: t4}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: allow, lacks: [runtimeClassName]}
- name: a node whose model label is late, by name
  cluster: none
  objects:
  - {apiVersion: v1, kind: Node, metadata: {name: t, labels: {nvidia.com/gpu.product: Tesla-T4}}, status: {allocatable: {nvidia.com/gpu: 1}}}
  - {apiVersion: v1, kind: Node, metadata: {name: new, labels: {nvidia.com/gpu.present: "true"}}, status: {allocatable: {cpu: 8}}}
  config: {policy: {reservations: [{models: [a100], namespaces: [research]}]}}
  limits: {nvidia.com/gpu: 1}
  spec: {nodeName: new}
  expect: {verdict: warn, nodeSelector: {nvidia.com/gpu.product: Tesla-T4}}
- name: a template under an open default class
  cluster: shared
  objects:
  - {apiVersion: cloud.google.com/v1, kind: ComputeClass, metadata: {name: small}, spec: {priorities: [{gpu: {type: nvidia-l4, count: 1}}], nodePoolAutoCreation: {enabled: true}, whenUnsatisfiable: DoNotScaleUp}}
  - {apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {cloud.google.com/default-compute-class: small}}}
  config: {policy: {reservations: [{models: [a100], namespaces: [research]}]}}
  limits: {nvidia.com/gpu: 1}
  wrap: {apiVersion: apps/v1, kind: Deployment}
  expect: {verdict: allow}
- name: a pod to which GKE has added that class
  cluster: shared
  objects:
  - {apiVersion: cloud.google.com/v1, kind: ComputeClass, metadata: {name: small}, spec: {priorities: [{gpu: {type: nvidia-l4, count: 1}}], nodePoolAutoCreation: {enabled: true}, whenUnsatisfiable: DoNotScaleUp}}
  - {apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {cloud.google.com/default-compute-class: small}}}
  config: {policy: {reservations: [{models: [a100], namespaces: [research]}]}}
  limits: {nvidia.com/gpu: 1}
  then: {spec: {nodeSelector: {cloud.google.com/compute-class: small}}}
  expect: {verdict: allow, lacks: [affinity]}
- name: a default class that was never written keeps the pod off nothing
  cluster: shared
  objects:
  - {apiVersion: cloud.google.com/v1, kind: ComputeClass, metadata: {name: small}, spec: {priorities: [{gpu: {type: nvidia-l4, count: 1}}], nodePoolAutoCreation: {enabled: true}, whenUnsatisfiable: DoNotScaleUp}}
  - {apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {cloud.google.com/default-compute-class: small}}}
  config: {policy: {reservations: [{models: [a100], namespaces: [research]}]}}
  limits: {nvidia.com/gpu: 1}
  expect: {verdict: deny, code: NOT_PERMITTED}

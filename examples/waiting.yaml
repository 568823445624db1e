# One pod for each of the commonest reasons to wait (docs/pending.md).
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Node, metadata: {name: gke-ml-cpu-9f8e7d6c-x1k4, labels: {cloud.google.com/gke-nodepool: cpu}}, status: {allocatable: {cpu: 4, memory: 14Gi, pods: 110}}}

# Pool t4 is full.
- {apiVersion: v1, kind: Node, metadata: {name: t4-1, labels: {cloud.google.com/gke-nodepool: t4, cloud.google.com/gke-accelerator: nvidia-tesla-t4}}, status: {allocatable: {cpu: 16, memory: 56Gi, pods: 110, nvidia.com/gpu: 2}}}
- {apiVersion: v1, kind: Pod, metadata: {name: ocr, namespace: ads}, spec: {nodeName: t4-1, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}}
- apiVersion: v1
  kind: Pod
  metadata: {name: notebook, namespace: default}
  spec:
    nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-t4}
    containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]

# Pool l4 has two free on each node.
- {apiVersion: v1, kind: Node, metadata: {name: l4-1, labels: &l4 {cloud.google.com/gke-nodepool: l4, cloud.google.com/gke-accelerator: nvidia-l4}}, status: &four {allocatable: {cpu: 48, memory: 180Gi, pods: 110, nvidia.com/gpu: 4}}}
- {apiVersion: v1, kind: Node, metadata: {name: l4-2, labels: *l4}, status: *four}
- {apiVersion: v1, kind: Pod, metadata: {name: rank-1, namespace: ads}, spec: {nodeName: l4-1, containers: &two [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: rank-2, namespace: ads}, spec: {nodeName: l4-2, containers: *two}}
- apiVersion: v1
  kind: Pod
  metadata: {name: finetune, namespace: default}
  spec:
    nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
    containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]

# Pool h100 is at zero, and its zone has run out.
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: cluster-autoscaler-status, namespace: kube-system}
  data:
    status: |
      autoscalerStatus: Running
      nodeGroups:
      - name: https://www.googleapis.com/compute/v1/projects/ml/zones/us-east1-d/instanceGroups/gke-ml-h100-1a2b3c4d-grp
        health: {status: Healthy, cloudProviderTarget: 0, maxSize: 4, nodeCounts: {registered: {total: 0}}}
        scaleUp: {status: Backoff, backoffInfo: {errorCode: RESOURCE_POOL_EXHAUSTED}, lastTransitionTime: "2026-01-31T09:12:00Z"}
- apiVersion: v1
  kind: Pod
  metadata: {name: pretrain, namespace: default}
  spec:
    nodeSelector: {cloud.google.com/gke-accelerator: nvidia-h100-80gb}
    tolerations: [{key: nvidia.com/gpu, operator: Exists}]
    containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]

# The device plugin on pool v100's node has stopped.
- apiVersion: v1
  kind: Node
  metadata: {name: v100-1, labels: {cloud.google.com/gke-nodepool: v100, cloud.google.com/gke-accelerator: nvidia-tesla-v100}}
  status: {capacity: {cpu: 32, memory: 120Gi, pods: 110, nvidia.com/gpu: 4}, allocatable: {cpu: 32, memory: 120Gi, pods: 110, nvidia.com/gpu: 0}}
- apiVersion: v1
  kind: Pod
  metadata: {name: render, namespace: default}
  spec:
    nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-v100}
    containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]

# The team's quota in Kueue is used up.
- {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: l4}, spec: {nodeLabels: {cloud.google.com/gke-accelerator: nvidia-l4}}}
- {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: main, namespace: default}, spec: {clusterQueue: team}}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata: {name: team}
  spec:
    namespaceSelector: {}
    resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: l4, resources: [{name: nvidia.com/gpu, nominalQuota: 4}]}]}]
  status:
    pendingWorkloads: 1
    flavorsReservation: &used [{name: l4, resources: [{name: nvidia.com/gpu, total: 4}]}]
    flavorsUsage: *used
- apiVersion: batch/v1
  kind: Job
  metadata: {name: sweep, namespace: default, labels: {kueue.x-k8s.io/queue-name: main}}
  spec: {suspend: true, template: {spec: {containers: *two}}}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    name: job-sweep-3f2a1
    namespace: default
    ownerReferences: [{apiVersion: batch/v1, kind: Job, name: sweep, controller: true}]
  spec: {queueName: main}
  status:
    conditions:
    - type: QuotaReserved
      status: "False"
      reason: Pending
      message: "couldn't assign flavors to pod set main: insufficient unused quota for nvidia.com/gpu in flavor l4, 2 more needed"

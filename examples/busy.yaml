# A busy cluster, for the explain and pools commands: the H100s are fragmented, and their pool cannot get more.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: h100-1
    labels: {cloud.google.com/gke-nodepool: h100, cloud.google.com/gke-accelerator: nvidia-h100-80gb, topology.kubernetes.io/zone: us-central1-a}
  spec: {taints: &gpu [{key: nvidia.com/gpu, value: present, effect: NoSchedule}]}
  status: {allocatable: {cpu: 96, memory: 1300Gi, pods: 110, nvidia.com/gpu: 8}}
- apiVersion: v1
  kind: Node
  metadata:
    name: h100-2
    labels: {cloud.google.com/gke-nodepool: h100, cloud.google.com/gke-accelerator: nvidia-h100-80gb, topology.kubernetes.io/zone: us-central1-a}
  spec: {taints: *gpu}
  status: {allocatable: {cpu: 96, memory: 1300Gi, pods: 110, nvidia.com/gpu: 8}}
- apiVersion: v1
  kind: Node
  metadata:
    name: h100-3
    labels: {cloud.google.com/gke-nodepool: h100, cloud.google.com/gke-accelerator: nvidia-h100-80gb, topology.kubernetes.io/zone: us-central1-a}
  spec: {taints: *gpu}
  status: {allocatable: {cpu: 96, memory: 1300Gi, pods: 110, nvidia.com/gpu: 8}}
- apiVersion: v1
  kind: Node
  metadata:
    name: a100-1
    labels: {cloud.google.com/gke-nodepool: a100, cloud.google.com/gke-accelerator: nvidia-a100-80gb, topology.kubernetes.io/zone: us-central1-a}
  spec: {taints: *gpu}
  status: {allocatable: {cpu: 96, memory: 1300Gi, pods: 110, nvidia.com/gpu: 8}}
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: cluster-autoscaler-status, namespace: kube-system}
  data:
    status: |
      autoscalerStatus: Running
      nodeGroups:
      - name: https://www.googleapis.com/compute/v1/projects/ml/zones/us-central1-a/instanceGroups/gke-ml-h100-1a2b3c4d-grp
        health: {status: Healthy, cloudProviderTarget: 3, maxSize: 5, nodeCounts: {registered: {total: 3}}}
        scaleUp: {status: Backoff, backoffInfo: {errorCode: RESOURCE_POOL_EXHAUSTED}, lastTransitionTime: "2026-01-31T09:12:00Z"}
- {apiVersion: v1, kind: Pod, metadata: {name: tune, namespace: research}, spec: {nodeName: h100-1, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: rank, namespace: ads}, spec: {nodeName: h100-1, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: embed, namespace: ads}, spec: {nodeName: h100-2, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 5}}}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: eval, namespace: research}, spec: {nodeName: h100-3, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 7}}}]}}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: train, namespace: research}
  spec:
    template:
      metadata: {annotations: {gpu-usher/accelerator: h100}}
      spec:
        containers: &main [{name: main, image: trainer, resources: {limits: {nvidia.com/gpu: 8}}}]
- apiVersion: v1
  kind: Pod
  metadata:
    name: train-x7k2p
    namespace: research
    ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, controller: true}]
  spec:
    nodeSelector: {cloud.google.com/gke-accelerator: nvidia-h100-80gb}
    tolerations: [{key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}]
    containers: *main

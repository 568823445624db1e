# What the benchmark's server runs with: a policy, a declared pool that merges with its nodes, and one that is only a machine type.
policy:
  reservations:
  - {pools: [pool-6, pool-13], namespaces: [research]}
  - {models: [h100], namespaces: [research]}
  limits:
  - {namespaces: [default], maxPerPod: 8}
pools:
- name: pool-1
  zones: [us-east1-b, us-east1-c]
  labels: {cloud.google.com/gke-nodepool: pool-1, cloud.google.com/gke-accelerator: nvidia-model-1}
  taints: ["nvidia.com/gpu:NoSchedule"]
  allocatable: {nvidia.com/gpu: 8}
  maxNodes: 100
- name: h100
  zones: [us-east1-b, us-east1-d]
  labels: {cloud.google.com/gke-nodepool: h100}
  machineTypes: [a3-highgpu-8g]

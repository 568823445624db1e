# Chart values for the cluster in cluster.yaml, shared between teams (docs/sharing.md).
config:
  policy:
    reservations:
    - pools: [research]
      namespaces: [research, lab-*]
    limits:
    - namespaces: [intern-*]
      models: [t4]
      maxPerPod: 1
    guards:
      tolerations: enforce
      visibleDevices: enforce
      exemptNamespaces: [gpu-operator, monitoring]
  prefer: smallest
  runtimeClasses: {nvidia.com/gpu: nvidia}

# The cluster in cluster.yaml, with a pool that is at zero nodes and one that belongs to a team.
pools:
- name: h100
  zones: [us-east1-d]
  labels: {cloud.google.com/gke-nodepool: h100}
  machineTypes: [a3-highgpu-8g]
  maxNodes: 2
policy:
  reservations:
  - {pools: [research], namespaces: [research]}

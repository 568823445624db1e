apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig
metadata: {name: ml, region: us-west-2}
availabilityZones: [us-west-2a, us-west-2b]
managedNodeGroups:
- name: a10g
  instanceTypes: [g5.xlarge, g5.12xlarge]
  spot: true
  maxSize: 5
  taints: [{key: nvidia.com/gpu, value: "true", effect: NoSchedule}]
  preBootstrapCommands: [echo s3cret]
- name: system
nodeGroups:
- name: a100
  instanceType: p4d.24xlarge
  availabilityZones: [us-west-2b]
  desiredCapacity: 1
  taints: {dedicated: "research:NoSchedule"}

# Objects for teams-config.yaml. The demo sends them all, and shows the "example" annotation.
apiVersion: v1
kind: Pod
metadata:
  name: at-zero
  annotations: {example: an H100 from a pool at zero nodes, gpu-usher/accelerator: h100}
spec:
  containers:
  - {name: main, image: busybox, resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: v1
kind: Pod
metadata:
  name: at-zero-elsewhere
  annotations: {example: the same in a zone where that pool cannot grow, gpu-usher/accelerator: h100}
spec:
  nodeSelector: {topology.kubernetes.io/zone: us-east1-b}
  containers:
  - {name: main, image: busybox, resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: v1
kind: Pod
metadata:
  name: borrowing
  namespace: shop
  annotations: {example: another team's pool, gpu-usher/pool: research}
spec:
  containers:
  - {name: main, image: busybox, resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
  annotations: {example: a Job whose pods each fit}
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: busybox, resources: {limits: {nvidia.com/gpu: 8}}}

apiVersion: v1
kind: Pod
metadata:
  name: tune
  annotations: {gpu-usher/min-memory: 24Gi}
spec:
  containers:
  - name: main
    image: trainer
    resources: {limits: {nvidia.com/gpu: 2}}

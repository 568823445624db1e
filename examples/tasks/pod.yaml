apiVersion: v1
kind: Pod
metadata:
  name: hello
  labels: {app: hello}
  annotations:
    gpu-usher/accelerator: p100,t4   # any of these models; leave it out for any GPU
spec:
  restartPolicy: Never
  containers:
  - name: main
    image: nvidia/cuda:12.4.1-base-ubuntu22.04
    command: [nvidia-smi]
    resources:
      limits: {nvidia.com/gpu: 1}

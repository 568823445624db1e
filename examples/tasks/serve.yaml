apiVersion: apps/v1
kind: Deployment
metadata: {name: chat}
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxSurge: 0, maxUnavailable: 1}   # an update needs no spare GPU
  selector: {matchLabels: {app: chat}}
  template:
    metadata:
      labels: {app: chat}
      annotations:
        gpu-usher/min-memory: 24Gi   # any model with this much on each GPU
    spec:
      containers:
      - name: main
        image: vllm/vllm-openai
        args: [--model, Qwen/Qwen2.5-7B-Instruct]
        ports: [{containerPort: 8000}]
        resources:
          requests: {cpu: 4, memory: 24Gi}
          limits: {nvidia.com/gpu: 1}
---
apiVersion: v1
kind: Service
metadata: {name: chat}
spec:
  selector: {app: chat}
  ports: [{port: 8000}]

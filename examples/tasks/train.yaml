apiVersion: v1
kind: Service
metadata: {name: train}
spec:
  clusterIP: None   # gives the first pod the name train-0.train
  selector: {app: train}
---
apiVersion: batch/v1
kind: Job
metadata: {name: train}
spec:
  completionMode: Indexed
  completions: 2
  parallelism: 2
  template:
    metadata:
      labels: {app: train}
      annotations:
        gpu-usher/pool: research   # its taints are tolerated for you
    spec:
      subdomain: train
      restartPolicy: Never
      containers:
      - name: main
        image: your-trainer
        command: [torchrun, --nnodes=2, --nproc-per-node=4, --node-rank=$(JOB_COMPLETION_INDEX), --master-addr=train-0.train, train.py]
        resources:
          limits: {nvidia.com/gpu: 4}

# What only `check` sees: a request that the API server would refuse, and an object that cannot be read.
apiVersion: v1
kind: Pod
metadata: {name: fraction}
spec: {containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 0.5}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: unreadable}
spec: {containers: {name: main}}

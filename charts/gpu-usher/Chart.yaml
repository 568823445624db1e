apiVersion: v2
name: gpu-usher
description: An admission webhook that makes GPU pods either run or fail at once with a fix.
type: application
version: 0.3.0
appVersion: 0.3.0
# Match conditions, which keep ordinary pods away from the webhook, are stable from 1.30.
kubeVersion: ">=1.30.0-0"
keywords: [gpu, admission-webhook, scheduling]

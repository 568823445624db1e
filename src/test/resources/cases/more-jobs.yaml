# Siblings of jobs.yaml. Unless a case says otherwise, its pool grows to 4 nodes of 8 GPUs.
- name: a StatefulSet
  cluster: gke-autoscaled
  wrap: {apiVersion: apps/v1, kind: StatefulSet, spec: {replicas: 5}}
  limits: {nvidia.com/gpu: 8}
  spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}
  expect: {verdict: warn, code: JOB_TOO_LARGE}
- name: a CronJob
  cluster: gke-autoscaled
  wrap: {apiVersion: batch/v1, kind: CronJob, at: spec.jobTemplate.spec.template, spec: {jobTemplate: {spec: {parallelism: 5, completions: 5, completionMode: Indexed}}}}
  limits: {nvidia.com/gpu: 8}
  spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}
  expect: {verdict: warn, code: JOB_TOO_LARGE}
- name: an Indexed Job with more completions than run at once
  cluster: gke-autoscaled
  wrap: {apiVersion: batch/v1, kind: Job, spec: {parallelism: 16, completions: 64, completionMode: Indexed}}
  limits: {nvidia.com/gpu: 8}
  spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}
  expect: {verdict: allow}
- name: a Job's own gang
  cluster: gke-autoscaled
  wrap: {apiVersion: batch/v1, kind: Job, spec: {parallelism: 9, scheduling: {schedulingPolicy: {gang: {minCount: 5}}}}}
  limits: {nvidia.com/gpu: 8}
  spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}
  expect: {verdict: warn, code: JOB_TOO_LARGE, mentions: ['5']}
- name: a Job that runs in another cluster
  cluster: gke-autoscaled
  wrap: {apiVersion: batch/v1, kind: Job, spec: {parallelism: 16, completions: 16, completionMode: Indexed, managedBy: kueue.x-k8s.io/multikueue}}
  limits: {nvidia.com/gpu: 8}
  spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}
  expect: {verdict: allow}
- name: pools that we cannot see
  cluster: gke-autoscaled
  config: {inventory: partial}
  wrap: {apiVersion: batch/v1, kind: Job, spec: {parallelism: 16, completions: 16, completionMode: Indexed}}
  limits: {nvidia.com/gpu: 8}
  spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}
  expect: {verdict: allow}
- name: a raised count is warned
  cluster: gke-autoscaled
  wrap: {apiVersion: apps/v1, kind: Deployment, spec: {replicas: 9}}
  old: {wrap: {apiVersion: apps/v1, kind: Deployment, spec: {replicas: 2}}}
  limits: {nvidia.com/gpu: 8}
  spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}
  expect: {verdict: warn, code: JOB_TOO_LARGE}
- name: a lowered count is left alone
  cluster: gke-autoscaled
  wrap: {apiVersion: apps/v1, kind: Deployment, spec: {replicas: 8}}
  old: {wrap: {apiVersion: apps/v1, kind: Deployment, spec: {replicas: 9}}}
  limits: {nvidia.com/gpu: 8}
  spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}
  expect: {verdict: allow}
- name: a raised count is never refused
  cluster: gke-autoscaled
  wrap: {apiVersion: apps/v1, kind: Deployment, spec: {replicas: 2}}
  old: {wrap: {apiVersion: apps/v1, kind: Deployment, spec: {replicas: 0}}}
  limits: {nvidia.com/gpu: 64}
  expect: {verdict: warn, code: TOO_LARGE}
- name: four replicas may lose one in an update
  cluster: gke-autoscaled
  wrap: {apiVersion: apps/v1, kind: Deployment, spec: {replicas: 4}}
  limits: {nvidia.com/gpu: 8}
  spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}
  expect: {verdict: allow}
- name: unless told not to
  cluster: gke-autoscaled
  wrap: {apiVersion: apps/v1, kind: Deployment, spec: {replicas: 4, strategy: {rollingUpdate: {maxUnavailable: 0}}}}
  limits: {nvidia.com/gpu: 8}
  spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}
  expect: {verdict: warn, code: WILL_STALL, mentions: ['5', '4']}
- name: a small master takes a place too
  cluster: gke-autoscaled
  manifest: {apiVersion: kubeflow.org/v1, kind: PyTorchJob, metadata: {name: w}, spec: {pytorchReplicaSpecs: {Master: {template: {spec: {containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: '1'}}}], nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}}},
    Worker: {replicas: 4, template: &large {spec: {containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: '8'}}}], nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}}}}}}
  expect: {verdict: warn, code: JOB_TOO_LARGE, mentions: ['33']}
- name: stages that run in turn
  cluster: gke-autoscaled
  manifest: {apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, metadata: {name: w}, spec: {replicatedJobs: [{name: a, replicas: 3, template: {spec: {template: *large}}},
    {name: b, replicas: 3, dependsOn: [{name: a, status: Complete}], template: {spec: {template: *large}}}]}}
  expect: {verdict: allow}
- name: stages that run together
  cluster: gke-autoscaled
  manifest: {apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, metadata: {name: w}, spec: {replicatedJobs: [{name: a, replicas: 3, template: {spec: {template: *large}}},
    {name: b, replicas: 3, template: {spec: {template: *large}}}]}}
  expect: {verdict: warn, code: JOB_TOO_LARGE}
- name: many groups that each fit
  cluster: gke-autoscaled
  manifest: {apiVersion: leaderworkerset.x-k8s.io/v1, kind: LeaderWorkerSet, metadata: {name: w}, spec: {replicas: 9, leaderWorkerTemplate: {size: 4, leaderTemplate: *large, workerTemplate: *large}}}
  expect: {verdict: allow}
- name: a RayJob waits for all its hosts
  cluster: gke-autoscaled
  manifest: {apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w}, spec: {rayClusterSpec: {workerGroupSpecs: [{replicas: 3, minReplicas: 1, maxReplicas: 9, numOfHosts: 2, template: *large}]}}}
  expect: {verdict: warn, code: JOB_TOO_LARGE, mentions: ['6']}
- name: or for its minimum when it autoscales
  cluster: gke-autoscaled
  manifest: {apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w}, spec: {rayClusterSpec: {enableInTreeAutoscaling: true, workerGroupSpecs: [{replicas: 3, minReplicas: 1, maxReplicas: 9, numOfHosts: 2, template: *large}]}}}
  expect: {verdict: allow}
- name: a RayCluster works with what it gets
  cluster: gke-autoscaled
  manifest: {apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w}, spec: {workerGroupSpecs: [{replicas: 3, minReplicas: 1, maxReplicas: 9, numOfHosts: 2, template: *large}]}}
  expect: {verdict: allow}
- name: a gang with a small minimum
  cluster: gke-autoscaled
  config: {customResources: enforce}
  manifest: {apiVersion: batch.volcano.sh/v1alpha1, kind: Job, metadata: {name: w}, spec: {minAvailable: 4, tasks: [{replicas: 9, template: *large}]}}
  expect: {verdict: allow}
- name: a gang that nothing enforces is only warned
  cluster: gke-autoscaled
  config: {customResources: enforce}
  manifest: {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: w}, spec: {mpiReplicaSpecs: {Worker: {replicas: 9, template: *large}}}}
  expect: {verdict: warn, code: JOB_TOO_LARGE}
- name: a known kind is refused when asked
  cluster: gke-autoscaled
  config: {customResources: enforce}
  manifest: {apiVersion: apps.nvidia.com/v1alpha1, kind: NIMService, metadata: {name: w}, spec: {resources: {limits: {nvidia.com/gpu: '64'}}}}
  expect: {verdict: deny, code: TOO_LARGE}
- name: but not while it is suspended
  cluster: gke-autoscaled
  config: {customResources: enforce}
  manifest: {apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainJob, metadata: {name: w}, spec: {suspend: true, trainer: {resourcesPerNode: {limits: {nvidia.com/gpu: '64'}}}}}
  expect: {verdict: warn, code: TOO_LARGE}
- name: and an unknown kind never is
  cluster: gke-autoscaled
  config: {customResources: enforce}
  manifest: {apiVersion: example.com/v1, kind: Trainer, metadata: {name: w}, spec: {template: {spec: {containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: '64'}}}], nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}}}}
  expect: {verdict: warn, code: TOO_LARGE}
- name: an InferenceService's minimum
  cluster: gke-autoscaled
  manifest: {apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, metadata: {name: w}, spec: {predictor: {minReplicas: 5, nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100},
    model: {resources: {limits: {nvidia.com/gpu: '8'}}}}}}
  expect: {verdict: warn, code: JOB_TOO_LARGE}
- name: an administrator's kind
  cluster: gke-autoscaled
  config: {workloadKinds: [{group: example.com, kind: Trainer, podSets: [{count: {times: [racks, perRack]}}]}]}
  manifest: {apiVersion: example.com/v1, kind: Trainer, metadata: {name: w}, spec: {racks: 2, perRack: 3, template: *large}}
  expect: {verdict: warn, code: JOB_TOO_LARGE, mentions: ['6']}
- name: a placeholder for a count
  cluster: gke-autoscaled
  manifest: {apiVersion: kubeflow.org/v1, kind: PyTorchJob, metadata: {name: w}, spec: {pytorchReplicaSpecs: {Worker: {replicas: '${trial.workers}', template: *large}}}}
  expect: {verdict: allow}
- name: a quota on memory
  cluster: gke-autoscaled
  objects:
  - {apiVersion: v1, kind: ResourceQuota, metadata: {name: team, namespace: default}, spec: {hard: {limits.memory: 64Gi}}}
  wrap: {apiVersion: batch/v1, kind: Job, spec: {parallelism: 3, completions: 3, completionMode: Indexed}}
  limits: {nvidia.com/gpu: 1, memory: 32Gi}
  expect: {verdict: warn, code: OVER_QUOTA, mentions: [96Gi, 64Gi]}
- name: a quota for another priority class
  cluster: gke-autoscaled
  objects:
  - {apiVersion: v1, kind: ResourceQuota, metadata: {name: team, namespace: default}, spec: {hard: {requests.nvidia.com/gpu: '0'}, scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}}}
  wrap: {apiVersion: batch/v1, kind: Job, spec: {parallelism: 1, completions: 1, completionMode: Indexed}}
  limits: {nvidia.com/gpu: 8}
  spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}
  expect: {verdict: allow}
- name: a quota with no room for an update
  cluster: gke-autoscaled
  objects:
  - {apiVersion: v1, kind: ResourceQuota, metadata: {name: team, namespace: default}, spec: {hard: {requests.nvidia.com/gpu: '16'}}}
  wrap: {apiVersion: apps/v1, kind: Deployment, spec: {replicas: 2}}
  limits: {nvidia.com/gpu: 8}
  spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}
  expect: {verdict: warn, code: WILL_STALL, mentions: [team]}
- name: a quota is no business of ours without an accelerator
  cluster: gke-autoscaled
  objects:
  - {apiVersion: v1, kind: ResourceQuota, metadata: {name: team, namespace: default}, spec: {hard: {cpu: '1'}}}
  wrap: {apiVersion: apps/v1, kind: Deployment, spec: {replicas: 9}}
  limits: {cpu: 1}
  expect: {verdict: allow}
- name: claims count toward a quota
  cluster: dra-models
  objects:
  - {apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: gpus, namespace: default},
    spec: {spec: {devices: {requests: [{name: r, exactly: {deviceClassName: gpu.nvidia.com, count: 2}}]}}}}
  - {apiVersion: v1, kind: ResourceQuota, metadata: {name: team, namespace: default}, spec: {hard: {gpu.nvidia.com.deviceclass.resource.k8s.io/devices: '3'}}}
  wrap: {apiVersion: batch/v1, kind: Job, spec: {parallelism: 2, completions: 2, completionMode: Indexed}}
  limits: {cpu: 1}
  spec: {resourceClaims: [{name: gpus, resourceClaimTemplateName: gpus}]}
  expect: {verdict: warn, code: OVER_QUOTA}
- name: and toward the capacity
  cluster: dra-models
  objects:
  - {apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: gpus, namespace: default},
    spec: {spec: {devices: {requests: [{name: r, exactly: {deviceClassName: gpu.nvidia.com, count: 2}}]}}}}
  wrap: {apiVersion: batch/v1, kind: Job, spec: {parallelism: 9, completions: 9, completionMode: Indexed}}
  limits: {cpu: 1}
  spec: {resourceClaims: [{name: gpus, resourceClaimTemplateName: gpus}]}
  expect: {verdict: warn, code: JOB_TOO_LARGE}
- name: the default queue
  cluster: gke-autoscaled
  objects:
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: f}, spec: {}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: default}, spec: {clusterQueue: q}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q}, spec: {namespaceSelector: {},
    resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: f, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}]}]}}
  wrap: {apiVersion: batch/v1, kind: Job, spec: {parallelism: 2, completions: 2, completionMode: Indexed}}
  limits: {nvidia.com/gpu: 8}
  spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}
  expect: {verdict: warn, code: QUEUE_CANNOT_ADMIT}
- name: a Job that may start with fewer
  cluster: gke-autoscaled
  objects:
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: f}, spec: {}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: default}, spec: {clusterQueue: q}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q}, spec: {namespaceSelector: {},
    resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: f, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}]}]}}
  wrap: {apiVersion: batch/v1, kind: Job, spec: {parallelism: 2, completions: 2, completionMode: Indexed}, metadata: {annotations: {kueue.x-k8s.io/job-min-parallelism: '1'}}}
  limits: {nvidia.com/gpu: 8}
  spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}
  expect: {verdict: allow}
- name: no namespace selector selects none
  cluster: gke-autoscaled
  objects:
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: f}, spec: {}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: default}, spec: {clusterQueue: q}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q}, spec: {queueingStrategy: StrictFIFO,
    resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: f, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}]}]}}
  wrap: {apiVersion: batch/v1, kind: Job, spec: {parallelism: 1, completions: 1, completionMode: Indexed}}
  limits: {nvidia.com/gpu: 8}
  spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}
  expect: {verdict: warn, code: QUEUE_CANNOT_ADMIT, mentions: [namespaceSelector]}
- name: a cohort in v1beta1
  cluster: gke-autoscaled
  objects:
  - {apiVersion: kueue.x-k8s.io/v1beta1, kind: ResourceFlavor, metadata: {name: f}, spec: {}}
  - {apiVersion: kueue.x-k8s.io/v1beta1, kind: LocalQueue, metadata: {name: default, namespace: default}, spec: {clusterQueue: q}}
  - {apiVersion: kueue.x-k8s.io/v1beta1, kind: ClusterQueue, metadata: {name: q}, spec: {namespaceSelector: {}, cohort: c,
    resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: f, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}]}]}}
  - {apiVersion: kueue.x-k8s.io/v1beta1, kind: ClusterQueue, metadata: {name: other}, spec: {cohort: c,
    resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: f, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}]}]}}
  wrap: {apiVersion: batch/v1, kind: Job, spec: {parallelism: 2, completions: 2, completionMode: Indexed}}
  limits: {nvidia.com/gpu: 8}
  spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}
  expect: {verdict: allow}
- name: a borrowing limit
  cluster: gke-autoscaled
  objects:
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: f}, spec: {}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: default}, spec: {clusterQueue: q}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q}, spec: {namespaceSelector: {}, cohortName: c,
    resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: f, resources: [{name: nvidia.com/gpu, nominalQuota: 8, borrowingLimit: 4}]}]}]}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: other}, spec: {cohortName: c,
    resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: f, resources: [{name: nvidia.com/gpu, nominalQuota: 64}]}]}]}}
  wrap: {apiVersion: batch/v1, kind: Job, spec: {parallelism: 2, completions: 2, completionMode: Indexed}}
  limits: {nvidia.com/gpu: 8}
  spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}
  expect: {verdict: warn, code: QUEUE_CANNOT_ADMIT, mentions: ['12']}
- name: a lending limit, two cohorts away
  cluster: gke-autoscaled
  objects:
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: f}, spec: {}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: default}, spec: {clusterQueue: q}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q}, spec: {namespaceSelector: {}, cohortName: c,
    resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: f, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}]}]}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: Cohort, metadata: {name: c}, spec: {parentName: root,
    resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: f, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}]}]}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: far}, spec: {cohortName: root,
    resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: f, resources: [{name: nvidia.com/gpu, nominalQuota: 64, lendingLimit: 7}]}]}]}}
  wrap: {apiVersion: batch/v1, kind: Job, spec: {parallelism: 3, completions: 3, completionMode: Indexed}}
  limits: {nvidia.com/gpu: 8}
  spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}
  expect: {verdict: warn, code: QUEUE_CANNOT_ADMIT, mentions: ['23']}
- name: cohorts in a circle
  cluster: gke-autoscaled
  objects:
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: f}, spec: {}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: default}, spec: {clusterQueue: q}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q}, spec: {namespaceSelector: {}, cohortName: c,
    resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: f, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}]}]}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: Cohort, metadata: {name: c}, spec: {parentName: d,
    resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: f, resources: [{name: nvidia.com/gpu, nominalQuota: 0}]}]}]}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: Cohort, metadata: {name: d}, spec: {parentName: c,
    resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: f, resources: [{name: nvidia.com/gpu, nominalQuota: 0}]}]}]}}
  wrap: {apiVersion: batch/v1, kind: Job, spec: {parallelism: 2, completions: 2, completionMode: Indexed}}
  limits: {nvidia.com/gpu: 8}
  spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}
  expect: {verdict: allow}
- name: a template is given the toleration for its flavor's taint
  cluster: gke-autoscaled
  objects:
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: f}, spec: {nodeTaints: [{key: nvidia.com/gpu, value: present, effect: NoSchedule}]}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: default}, spec: {clusterQueue: q}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q}, spec: {namespaceSelector: {},
    resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: f, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}]}]}}
  wrap: {apiVersion: batch/v1, kind: Job, metadata: {labels: {kueue.x-k8s.io/queue-name: default}}, spec: {parallelism: 1, completions: 1, completionMode: Indexed}}
  limits: {nvidia.com/gpu: 8}
  spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}
  expect: {verdict: allow, flavors: [f]}
- name: a queue label without Kueue
  cluster: gke-autoscaled
  wrap: {apiVersion: batch/v1, kind: Job, spec: {parallelism: 1, completions: 1, completionMode: Indexed}, metadata: {labels: {kueue.x-k8s.io/queue-name: none}}}
  limits: {nvidia.com/gpu: 8}
  spec: {nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}
  expect: {verdict: allow}
- name: 2x4 as one host
  cluster: cpu-only
  config: {pools: [{name: tpu, labels: {cloud.google.com/gke-tpu-topology: 2x4}, allocatable: {google.com/tpu: 8}}]}
  wrap: {apiVersion: batch/v1, kind: Job, spec: {parallelism: 1, completions: 1, completionMode: Indexed}}
  limits: {google.com/tpu: 8}
  spec: {nodeSelector: {cloud.google.com/gke-tpu-topology: 2x4}}
  expect: {verdict: allow}
- name: 2x4 as two hosts
  cluster: cpu-only
  config: {pools: [{name: tpu, labels: {cloud.google.com/gke-tpu-topology: 2x4}, allocatable: {google.com/tpu: 4}}]}
  wrap: {apiVersion: batch/v1, kind: Job, spec: {parallelism: 1, completions: 1, completionMode: Indexed}}
  limits: {google.com/tpu: 4}
  spec: {nodeSelector: {cloud.google.com/gke-tpu-topology: 2x4}}
  expect: {verdict: warn, code: BAD_TPU_SHAPE, mentions: ['2']}
- name: two slices
  cluster: cpu-only
  config: {pools: [{name: tpu, labels: {cloud.google.com/gke-tpu-topology: 2x2x2}, allocatable: {google.com/tpu: 4}}]}
  wrap: {apiVersion: batch/v1, kind: Job, spec: {parallelism: 4, completions: 4, completionMode: Indexed}}
  limits: {google.com/tpu: 4}
  spec: {nodeSelector: {cloud.google.com/gke-tpu-topology: 2x2x2}}
  expect: {verdict: allow}

# How many pods each kind of workload runs, and how many of them must run together. docs/jobs.md explains the
# keys; the configuration's workloadKinds adds rows in the same form. The fields are from each project's API types.

- group: apps
  kind: Deployment
  aliases: [deploy]
  queue: pods
  rollsOut: true
  podSets: [{count: &replicas {first: [replicas, 1]}}]
- {group: apps, kind: StatefulSet, aliases: [sts], queue: labelled, podSets: [{count: *replicas}]}
- {group: apps, kind: ReplicaSet, aliases: [rs], podSets: [{count: *replicas}]}
- {group: "", kind: ReplicationController, aliases: [rc], podSets: [{count: *replicas}]}
- {group: apps, kind: DaemonSet, aliases: [ds], podSets: [{count: 0}]}

- group: batch
  kind: Job
  queue: default
  elsewhere: {all: [{has: /spec/managedBy}, {not: {is: [/spec/managedBy, kubernetes.io/job-controller]}}]}
  enforced: {has: /spec/scheduling/schedulingPolicy/gang}
  podSets:
  - count: &pods {min: [{first: [parallelism, 1]}, completions]}
    # The pods of any other Job may run in turn. Those that share their group's claims cannot be counted.
    least: &together
      if:
      - {has: scheduling/schedulingPolicy/gang}
      - {if: [{has: scheduling/resourceClaims/0}, 1, {first: [scheduling/schedulingPolicy/gang/minCount, *pods]}]}
      - {if: [{all: [{is: [completionMode, Indexed]}, {atLeast: [parallelism, completions]}]}, *pods, 1]}
    queued: {first: [/metadata/annotations/kueue.x-k8s.io~1job-min-parallelism, *pods]}
- group: batch
  kind: CronJob
  aliases: [cj]
  queue: default
  elsewhere: {all: [{has: /spec/jobTemplate/spec/managedBy}, {not: {is: [/spec/jobTemplate/spec/managedBy, kubernetes.io/job-controller]}}]}
  podSets:
  - at: /spec/jobTemplate/spec
    count: *pods
    least: *together
    queued: {first: [/spec/jobTemplate/metadata/annotations/kueue.x-k8s.io~1job-min-parallelism, *pods]}

- group: jobset.x-k8s.io
  kind: JobSet
  queue: default
  elsewhere: &multikueue {any: [{is: [/spec/managedBy, kueue.x-k8s.io/multikueue]}, {is: [/spec/runPolicy/managedBy, kueue.x-k8s.io/multikueue]}]}
  podSets:
  - at: /spec/replicatedJobs/*
    spec: template/spec/template/spec
    count: &jobs {times: [replicas, {min: [{first: [template/spec/parallelism, 1]}, template/spec/completions]}]}
    least: {if: [{atLeast: [{first: [template/spec/parallelism, 1]}, {first: [template/spec/completions, 0]}]}, *jobs, 1]}
    alone: {has: dependsOn/0}

# One group, whose size includes its leader.
- group: leaderworkerset.x-k8s.io
  kind: LeaderWorkerSet
  aliases: [lws]
  queue: labelled
  podSets:
  - {at: /spec/leaderWorkerTemplate, spec: leaderTemplate/spec, count: &some {min: [/spec/replicas, 1]}}
  - at: /spec/leaderWorkerTemplate
    spec: workerTemplate/spec
    count: {times: [*some, {plus: [{first: [size, 1]}, {if: [{has: leaderTemplate}, -1, 0]}]}]}

- &kubeflow
  group: kubeflow.org
  kind: PyTorchJob
  queue: default
  elsewhere: *multikueue
  least: {first: [/spec/runPolicy/schedulingPolicy/minAvailable, /spec/elasticPolicy/minReplicas, {if: [/spec/enableDynamicWorker, 1]}]}
  podSets: [{at: /spec/pytorchReplicaSpecs/*, count: *replicas}]
- {<<: *kubeflow, kind: TFJob, podSets: [{at: /spec/tfReplicaSpecs/*, count: *replicas}]}
- {<<: *kubeflow, kind: MPIJob, podSets: [{at: /spec/mpiReplicaSpecs/*, count: *replicas}]}
- {<<: *kubeflow, kind: XGBoostJob, podSets: [{at: /spec/xgbReplicaSpecs/*, count: *replicas}]}
- {<<: *kubeflow, kind: PaddleJob, podSets: [{at: /spec/paddleReplicaSpecs/*, count: *replicas}]}
- {<<: *kubeflow, kind: JAXJob, podSets: [{at: /spec/jaxReplicaSpecs/*, count: *replicas}]}
- group: trainer.kubeflow.org
  kind: TrainJob
  queue: default
  elsewhere: *multikueue
  podSets:
  - at: /spec/trainer
    resources: resourcesPerNode
    count: {first: [numNodes, 1]}
    placement:
    - /spec/podSpecOverrides/name=node
    - /spec/podTemplateOverrides/name=node/spec
    - /spec/runtimePatches/*/trainingRuntimeSpec/template/spec/replicatedJobs/name=node/template/spec/template/spec

# A Ray cluster works with the workers that it gets, but a RayJob submits only once it has them all.
- group: ray.io
  kind: RayCluster
  queue: default
  elsewhere: *multikueue
  least: 1
  podSets:
  - {at: /spec/headGroupSpec}
  - at: /spec/workerGroupSpecs/*
    count: &workers {if: [suspend, 0, {times: [numOfHosts, {min: [maxReplicas, {max: [0, replicas, minReplicas]}]}]}]}
- group: ray.io
  kind: RayService
  queue: labelled
  least: 1
  podSets:
  - {at: /spec/rayClusterConfig/headGroupSpec}
  - {at: /spec/rayClusterConfig/workerGroupSpecs/*, count: *workers}
- group: ray.io
  kind: RayJob
  queue: default
  elsewhere: *multikueue
  podSets:
  - {at: /spec/rayClusterSpec/headGroupSpec}
  - at: /spec/rayClusterSpec/workerGroupSpecs/*
    count: *workers
    least: {if: [/spec/rayClusterSpec/enableInTreeAutoscaling, {times: [numOfHosts, {first: [minReplicas, 0]}]}, *workers]}

- group: batch.volcano.sh
  kind: Job
  aliases: [vcjob, vj]
  enforced: 1
  least: {if: [/spec/minAvailable, /spec/minAvailable]}
  podSets:
  - at: /spec/tasks/*
    count: &tasks {first: [replicas, 0]}
    least: {if: [/spec/minAvailable, *tasks, {first: [minAvailable, *tasks]}]}

- group: sparkoperator.k8s.io
  kind: SparkApplication
  aliases: [sparkapp]
  podSets:
  - {at: /spec/driver, device: gpu, placement: [/spec]}
  - {at: /spec/executor, device: gpu, placement: [/spec], count: {first: [instances, 1]}, least: 1}

- group: serving.kserve.io
  kind: InferenceService
  aliases: [isvc]
  podSets:
  - {at: /spec/*, spec: "", count: {max: [minReplicas, 1]}}
  - {at: /spec/predictor/workerSpec, spec: ""}

- group: serving.knative.dev
  kind: Service
  aliases: [ksvc, kservice]
  podSets:
  - count: {max: [1, template/metadata/annotations/autoscaling.knative.dev~1min-scale, template/metadata/annotations/autoscaling.knative.dev~1minScale]}

# One replica of a service spans nodeCount nodes.
- group: nvidia.com
  kind: DynamoGraphDeployment
  aliases: [dgd]
  podSets:
  - {at: /spec/services/*, gpus: resources/limits, placement: [extraPodSpec], count: {times: [*replicas, multinode/nodeCount]}}

- group: apps.nvidia.com
  kind: NIMService
  podSets: [{resources: resources, count: {if: [scale/enabled, {first: [scale/hpa/minReplicas, 1]}, *replicas]}}]

# Their pod specs are judged one by one, and not counted.
- {group: kubeflow.org, kind: Notebook, podSets: []}
- {group: argoproj.io, kind: Workflow, aliases: [wf], podSets: []}
- {group: argoproj.io, kind: WorkflowTemplate, podSets: []}
- {group: argoproj.io, kind: CronWorkflow, podSets: []}
- {group: argoproj.io, kind: Rollout, podSets: []}

# shellcheck shell=bash
# Controllers' objects at apply time, and the trail that a denial leaves.

apply() { kubectl apply -f - <<<"$1"; }
try_apply() { kubectl apply --dry-run=server -f - <<<"$1"; }

test_applying_an_impossible_Deployment_prints_the_denial_and_the_fix() {
  contains "$(apply "$(deployment hopeless us-east1-d)" 2>&1 || true)" '[NOT_IN_ZONE]' 'spec.template.spec.nodeSelector' 'Fix: set nodeSelector'
  fails_with NotFound kubectl get deployment hopeless
}

test_a_CronJob_is_judged_by_its_template() {
  fails_with spec.jobTemplate.spec.template.spec apply "---
    {apiVersion: batch/v1, kind: CronJob, metadata: {name: nightly}, spec: {schedule: '0 3 * * *', jobTemplate: {spec: {template: {spec:
      {restartPolicy: Never, containers: [{name: main, image: app, resources: {limits: {nvidia/gpu: 1}}}]}}}}}}"
}

# custom_resource GROUP KIND VERSION SCOPE
custom_resource() {
  apply "---
    {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: ${2,,}s.$1, annotations: {api-approved.kubernetes.io: unapproved}},
     spec: {group: $1, scope: $4, names: {kind: $2, plural: ${2,,}s},
       versions: [{name: $3, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}"
}

test_a_pod_spec_in_a_custom_resource_is_warned_about() {
  custom_resource ray.io RayCluster v1 Namespaced
  eventually 20 prints 'Warning: [TOO_LARGE]' apply "---
    {apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: ray},
     spec: {workerGroupSpecs: [{template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 16}}}]}}}]}}"
  kubectl delete raycluster ray
}

job_nodes() { kubectl get pods -l job-name=indexed -o 'jsonpath={range .items[*]}{.spec.nodeName}{"\n"}{end}' | sort | xargs; }

test_an_indexed_Job_that_names_two_pools_gets_all_its_pods_bound_there() {
  apply "---
    {apiVersion: batch/v1, kind: Job, metadata: {name: indexed}, spec: {completionMode: Indexed, completions: 5, parallelism: 5, template: {
      metadata: {annotations: {gpu-usher/pool: 'research,p100'}},
      spec: {restartPolicy: Never, containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 2}}}]}}}}"
  eventually 30 prints 'p100-b research-b research-b research-b research-b' job_nodes
  kubectl delete job indexed
  remove_pods
}

test_an_impossible_Deployment_that_exists_can_be_scaled_and_deleted() {
  trap 'kubectl label namespace default gpu-usher/mode-' EXIT
  kubectl label namespace default gpu-usher/mode=warn
  eventually 10 prints 'Warning: [NOT_IN_ZONE]' apply "$(deployment legacy us-east1-d)"
  kubectl label namespace default gpu-usher/mode-
  eventually 10 is_patching
  kubectl scale deployment legacy --replicas=2
  apply "$(deployment legacy us-east1-d | sed 's/spec: {selector/spec: {replicas: 3, selector/')"
  kubectl rollout restart deployment legacy
  # Its pods are refused, and the Deployment is told why.
  eventually 20 prints 'from user ' kubectl get events --field-selector source=gpu-usher,involvedObject.kind=Deployment
  eventually 20 prints ', was refused: [NOT_IN_ZONE]' kubectl describe deployment legacy
  kubectl delete deployment legacy
  remove_pods
}

logged_denial() { webhook_log | jq -ce 'select(.name == "traced" and .verdict == "deny") | [.code, .namespace, .request]'; }
audited_denial() { audit_log | jq -ce 'select(.objectRef.name == "traced") | .annotations["pods.gpu-usher.io/code"]'; }

test_a_denial_is_in_the_log_an_Event_the_audit_log_and_the_metrics() {
  fails_with NOT_OFFERED try_pod rehearsed 'habana.ai/gaudi: 1'
  fails_with NOT_OFFERED create_pod traced 'amd.com/gpu: 1'
  eventually 10 prints '["NOT_OFFERED","default","amd.com/gpu=1"]' logged_denial
  eventually 10 prints 'Pod traced, from user admin, was refused' kubectl get events --field-selector reason=NOT_OFFERED,involvedObject.kind=Namespace
  eventually 10 prints NOT_OFFERED audited_denial
  webhook_metrics | grep -E 'gpu_usher_decisions_total.code="NOT_OFFERED",mode="enforce",verdict="deny". [1-9]'
  # The dry run came first, and left no Event.
  equal "$(kubectl get events | grep -c habana || true)" 0
}

test_a_workload_that_would_hang_is_admitted_with_both_numbers() {
  trap 'kubectl delete resourcequota gpus' EXIT
  local large
  large=$(deployment large us-east1-b | sed 's/spec: {selector/spec: {replicas: 9, selector/; s|nodeSelector: {|&cloud.google.com/gke-nodepool: research, |')
  prints 'needs 9 pods of 1 nvidia.com/gpu at once, and at most 8 fit' try_apply "$large"
  kubectl create quota gpus --hard=requests.nvidia.com/gpu=2
  eventually 10 prints 'ResourceQuota gpus allows 2' try_apply "$large"
}

test_a_queue_that_Kueue_lacks_is_named_once_Kueue_is_installed() {
  local job="---
    {apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainJob, metadata: {name: queued, labels: {kueue.x-k8s.io/queue-name: taem}},
     spec: {trainer: {resourcesPerNode: {limits: {nvidia.com/gpu: 1}}}}}"
  custom_resource trainer.kubeflow.org TrainJob v1alpha1 Namespaced
  custom_resource kueue.x-k8s.io LocalQueue v1beta1 Namespaced
  eventually 10 apply $'---\n{apiVersion: kueue.x-k8s.io/v1beta1, kind: LocalQueue, metadata: {name: team}, spec: {clusterQueue: all}}'
  eventually 30 prints 'Use one of: team' try_apply "$job"
  apply "$job"
  fails_with QUEUE_CANNOT_ADMIT bin/gpu-usher explain trainjob/queued
  kubectl delete crd trainjobs.trainer.kubeflow.org localqueues.kueue.x-k8s.io
}

# queued_job NAME LABELS
queued_job() {
  echo "---
    {apiVersion: batch/v1, kind: Job, metadata: {name: $1, labels: {$2}}, spec: {suspend: true, template: {metadata: {annotations: {gpu-usher/accelerator: l4}},
      spec: {restartPolicy: Never, tolerations: [{key: own, operator: Exists}], containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 1}}}],
        affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: DoesNotExist}]}]}}}}}}}"
}

try_job() { queued_job trial "$1" | kubectl create --dry-run=server -o json -f -; }

# Kueue's kinds are here, and Kueue itself is not.
test_a_Job_that_Kueue_will_hold_is_steered_and_can_be_applied_twice() {
  local way queued='kueue.x-k8s.io/queue-name: default' quota='resources: [{name: nvidia.com/gpu, nominalQuota: 8}]' api='apiVersion: kueue.x-k8s.io/v1beta2'
  trap 'kubectl delete crd {resourceflavor,clusterqueue,localqueue}s.kueue.x-k8s.io' EXIT
  custom_resource kueue.x-k8s.io ResourceFlavor v1beta2 Cluster
  custom_resource kueue.x-k8s.io ClusterQueue v1beta2 Cluster
  custom_resource kueue.x-k8s.io LocalQueue v1beta2 Namespaced
  eventually 20 apply "---
{$api, kind: ResourceFlavor, metadata: {name: p100}, spec: {nodeLabels: {cloud.google.com/gke-nodepool: p100}}}
---
{$api, kind: ResourceFlavor, metadata: {name: l4}, spec: {nodeLabels: {cloud.google.com/gke-nodepool: l4}, topologyName: hosts}}
---
{$api, kind: ClusterQueue, metadata: {name: all}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: p100, $quota}, {name: l4, $quota}]}]}}
---
{$api, kind: LocalQueue, metadata: {name: default}, spec: {clusterQueue: all}}"
  eventually 90 always prints 'gke-nodepool!=p100 (for Kueue)' try_job "$queued"
  for way in --server-side=false --server-side=true; do
    queued_job twice "$queued" | kubectl apply "$way" -f -
    queued_job twice "$queued" | kubectl apply "$way" -f -
    equal "$(kubectl get job twice -o json | jq -c '[.metadata.generation, (.spec.template.spec | .tolerations[].key, .affinity.nodeAffinity[].nodeSelectorTerms[].matchExpressions[].operator)]')" \
      '[1,"own","nvidia.com/gpu","DoesNotExist","NotIn"]'
    kubectl delete job twice
  done
  # Without the label it is not sent for steering.
  prints '[WILL_STALL] Kueue may pick flavor p100' try_job ''
}

test_a_pod_that_names_a_model_and_asks_for_no_GPU_is_warned() {
  local affinity='affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: nvidia.com/gpu.product, operator: In, values: [NVIDIA-L4]}]}]}}}'
  prints NO_ACCELERATOR_REQUESTED try_pod forgetful 'cpu: 1' '' 'gpu-usher/accelerator: l4'
  prints NO_ACCELERATOR_REQUESTED try_pod forgetful 'cpu: 1' 'nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}'
  prints NO_ACCELERATOR_REQUESTED try_pod forgetful 'cpu: 1' "$affinity"
}

test_a_fraction_for_the_KAI_scheduler_is_given_the_toleration() {
  prints 'tolerates nvidia.com/gpu' try_pod part 'cpu: 1' 'schedulerName: kai-scheduler' "gpu-fraction: '0.5'"
}

test_a_Deployment_of_an_unknown_operator_is_warned_of() {
  deployment owned us-east1-d | kubectl create --dry-run=client -o json -f - |
    jq '.metadata.ownerReferences = [{apiVersion: "example.com/v1", kind: "Model", name: "m", uid: "1", controller: true}]' >"${work:?}/owned.json"
  prints 'Warning: [NOT_IN_ZONE]' kubectl create --dry-run=server -f "${work:?}/owned.json"
}

test_the_examples_of_the_manual_are_admitted_and_their_pods_are_bound() {
  local example
  for example in pod serve train; do
    kubectl apply --warnings-as-errors -f "examples/tasks/$example.yaml"
  done
  eventually 60 prints True,True,True,True,True kubectl get pods -l 'app in (hello, chat, train)' \
    -o 'jsonpath={range .items[*]}{.status.conditions[?(@.type=="PodScheduled")].status},{end}'
  kubectl delete --wait=false -f examples/tasks
  remove_pods
}

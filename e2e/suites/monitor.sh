# shellcheck shell=bash
# What people are told of pods that wait. The first scenario sets the cluster up, and the last takes that down.

: "${work:?}" "${dir:?}" "${replicas:?}"

monitor=(-n gpu-usher -l app.kubernetes.io/name=gpu-usher-monitor)
as_engineer() { kubectl --as engineer -n vision "$@"; }
engineer_runs() { KUBECONFIG=$work/engineer bin/gpu-usher "$@"; }
told() { as_engineer describe "$1" | grep -E 'Gpu(Waiting|WaitEnded)'; }
monitor_metrics() { kubectl get --raw /api/v1/namespaces/gpu-usher/services/gpu-usher-monitor:metrics/proxy/metrics; }

h100_node() {
  kubectl get node l4-c -o json | jq --arg name "$1" '.metadata = {name: $name, labels: (.metadata.labels +
    {"kubernetes.io/hostname": $name, "cloud.google.com/gke-nodepool": "h100", "cloud.google.com/gke-accelerator": "nvidia-h100-80gb"})}'
}

group() { echo "{name: gke-ml-$1-1a2b3c4d-grp, health: {maxSize: $3, cloudProviderTarget: $2, nodeCounts: {registered: {total: $2}}}, scaleUp: {${4:-}}}"; }

test_a_fragmented_pod_and_a_stock_out_are_explained_to_a_tenant_within_a_minute() {
  local name
  equal "$(monitor_metrics | grep -c namespace || true)" 0
  upgrade_release --set monitor.namespaceMetrics=true --set-json 'readers=[{"kind": "User", "name": "reader"}]' \
    --set-json 'config.pools=[{"name": "b200", "labels": {"cloud.google.com/gke-nodepool": "b200"}, "allocatable": {"nvidia.com/gpu": 8}}]'
  for name in vision rival; do
    kubectl create namespace "$name"
    eventually 30 kubectl get serviceaccount default -n "$name"
  done
  kubectl create rolebinding engineer -n vision --clusterrole edit --user engineer
  kubectl config view --raw -o json | jq '.users[0].user.as = "engineer" | .contexts[0].context.namespace = "vision"' >"$work/engineer"
  kubectl create configmap cluster-autoscaler-status -n kube-system --from-literal "status={autoscalerStatus: Running, nodeGroups: [$(group h100 2 2),
    $(group b200 0 4 'status: Backoff, backoffInfo: {errorCode: RESOURCE_POOL_EXHAUSTED}')]}"
  add_nodes <(h100_node h100-1 && h100_node h100-2)
  for name in h100-1 h100-2; do pod "on-$name" 'nvidia.com/gpu: 2' "nodeName: $name" | kubectl create -n rival -f -; done
  eventually 100 always is_warned_of_the_stock_out

  pod split 'nvidia.com/gpu: 4' '' 'gpu-usher/accelerator: h100' | as_engineer create -f -
  pod sold-out 'nvidia.com/gpu: 2' '' 'gpu-usher/pool: b200' | as_engineer create -f -
  eventually 60 both_are_told
  contains "$(told pod/split)" '4 are free, but at most 2 on one node' 'Would start now: 4 nvidia-l4'
  contains "$(told pod/sold-out)" RESOURCE_POOL_EXHAUSTED 'Would start now: 2 '
  contains "$(engineer_runs explain split)" 'enough GPUs on one node' 'Would start now: 4 nvidia-l4' 'monitor said this'
  contains "$(engineer_runs explain)" 'Pod vision/sold-out' RESOURCE_POOL_EXHAUSTED
  equal "$({ as_engineer get events -o json && engineer_runs explain split -o json; } | grep -c rival || true)" 0
}

both_are_told() { prints '[fragmented]' told pod/split && prints '[scale-up-failing]' told pod/sold-out; }

is_warned_of_the_stock_out() {
  hasten_mounts && kubectl annotate --overwrite pods "${monitor[@]}" "e2e/touched=$RANDOM" &&
    prints SCALE_UP_FAILING try_pod early 'nvidia.com/gpu: 2' '' 'gpu-usher/pool: b200'
}

test_a_reader_sees_what_is_free_without_the_right_to_pods() {
  kubectl config view --raw -o json | jq '.users[0].user.as = "reader"' >"$work/reader"
  equal "$(bin/gpu-usher pools --kubeconfig "$work/reader" -o json | jq -c '.pools[] | select(.name == "h100") | [.gpus.free, .gpus.largest, .waiting]')" '[4,2,1]'
  fails_with forbidden kubectl --as reader get validatingwebhookconfigurations
}

has_data() { curl -fsS --noproxy '*' "http://127.0.0.1:$1/api/v1/query" --data-urlencode "query=$2" | jq -e '.data.result | length > 0'; }
has_data_after_a_refusal() { { create_pod refused 'amd.com/gpu: 1' || true; } && has_data "$@"; }
targets() { kubectl get pods "$@" -o json | jq -c '[.items[].status.podIP + ":8080"]'; }

test_every_panel_of_the_dashboard_has_data_in_a_real_Prometheus() {
  command -v prometheus >/dev/null || { record "LEFT OUT" "the dashboard's queries: prometheus is not on PATH" && return; }
  [[ -e $dir/kubelet.yaml ]] || { record "LEFT OUT" "the dashboard's queries: only the node provider's pods can be reached from here" && return; }
  local port query
  port=$(free_port)
  echo "{global: {scrape_interval: 1s}, rule_files: [$PWD/charts/gpu-usher/files/alerts.yaml], scrape_configs: [
    {job_name: gpu-usher, static_configs: [{targets: $(targets "${replicas[@]}")}]},
    {job_name: gpu-usher-monitor, honor_labels: true, static_configs: [{targets: $(targets "${monitor[@]}")}]}]}" >"$dir/prometheus.yaml"
  prometheus --config.file "$dir/prometheus.yaml" --storage.tsdb.path "$dir/prometheus" --web.listen-address "127.0.0.1:$port" &
  # shellcheck disable=SC2064 # Its id as it is now.
  trap "kill $!" EXIT
  jq -r '.panels[].targets[].expr | sub("[$]__rate_interval"; "1m")' charts/gpu-usher/files/dashboard.json >"$work/queries"
  while read -r query; do eventually 40 has_data_after_a_refusal "$port" "$query"; done <"$work/queries"
  has_data "$port" 'gpu_usher_gpus_held{namespace="rival",pool="h100"} == 4 and on () gpu_usher_pods_waiting{namespace="vision",cause="fragmented"} == 1'
  echo "note: $(wc -l <"$work/queries") queries"
}

test_when_the_cause_changes_so_does_the_Event() {
  pod more 'nvidia.com/gpu: 2' 'nodeName: h100-1' | kubectl create -n rival -f -
  eventually 30 prints '[busy]' told pod/split
  prints 'waiting for a free GPU' engineer_runs explain split
}

waiting_events() { as_engineer get events --field-selector reason=GpuWaiting -o name | wc -l; }
has_waiting_events() { equal "$(waiting_events)" "$1"; }

test_a_large_Job_makes_a_handful_of_Events_and_an_unpatched_pod_is_told_to_be_made_again() {
  local before
  before=$(waiting_events)
  as_engineer create -f - <<<"---
    {apiVersion: batch/v1, kind: Job, metadata: {name: sweep}, spec: {parallelism: 100, template: {metadata: {annotations: {gpu-usher/accelerator: h100}},
      spec: {restartPolicy: Never, containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 4}}}]}}}}"
  # The webhook leaves kube-system alone, as it does every namespace in an outage.
  pod slipped 'nvidia.com/gpu: 1' | kubectl create -n kube-system -f -
  eventually 70 prints '0 of 100 pods run, and ' told job/sweep
  eventually 30 prints 'Create it again' kubectl describe pod slipped -n kube-system
  eventually 20 has_waiting_events $((before + 4))
}

test_admission_is_the_same_without_the_monitor() {
  kubectl delete job sweep -n vision
  eventually 60 prints 'GpuWaitEnded' as_engineer get events --field-selector involvedObject.kind=Job
  kubectl delete pods -A --field-selector 'metadata.namespace!=gpu-usher' --force --grace-period=0 >/dev/null
  kubectl delete node h100-1 h100-2
  kubectl delete configmap cluster-autoscaler-status -n kube-system
  # Its last groups would be doubt for half an hour, so the replicas start again with no memory.
  kubectl scale deployment gpu-usher -n gpu-usher --replicas=0
  eventually 60 has_replicas 0
  kubectl delete configmap gpu-usher-pools -n gpu-usher
  kubectl scale deployment gpu-usher -n gpu-usher --replicas=2
  upgrade_release --reset-values --set monitor.enabled=false
  eventually 100 always is_back_to_normal
}

is_back_to_normal() { hasten_mounts && is_patching && fails_with NO_MATCHING_NODE try_pod gone 'nvidia.com/gpu: 2' '' 'gpu-usher/pool: b200'; }

# shellcheck shell=bash
# The release under the policy in examples/policy.yaml. The first scenario sets that up, and the last takes it down.

: "${work:?}" "${replicas:?}"

create_in() { pod "${@:2}" | kubectl create -n "$1" -f -; }
try_in() { pod "${@:2}" | kubectl create -n "$1" --dry-run=server -o json -f -; }
is_limiting() { hasten_mounts && fails_with OVER_LIMIT try_in intern-1 big 'nvidia.com/gpu: 2'; }
is_not_limiting() { hasten_mounts && try_in intern-1 big 'nvidia.com/gpu: 2'; }
calls() { webhook_metrics | awk '/^gpu_usher_review_duration_seconds_count/ {sum += $2} END {print sum}'; }

test_a_policy_goes_in_by_helm_upgrade_and_what_it_names_in_vain_is_logged() {
  local name
  for name in research intern-1 monitoring; do
    kubectl create namespace "$name"
    eventually 30 kubectl get serviceaccount default -n "$name"
  done
  kubectl create -f - <<<'---
{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: nvidia}, handler: nvidia, overhead: {podFixed: {cpu: 250m, memory: 120Mi}}}'
  add_nodes <(kubectl get node l4-c -o json | jq '.metadata = {name: "t4-c", labels: (.metadata.labels +
    {"kubernetes.io/hostname": "t4-c", "cloud.google.com/gke-nodepool": "t4", "cloud.google.com/gke-accelerator": "nvidia-tesla-t4"})}')
  fails_with 'no pool reserch is known; the nearest is research' upgrade_release -f <(sed 's/pools: \[research/pools: [reserch/' examples/policy.yaml)
  upgrade_release -f examples/policy.yaml
  eventually 100 always is_limiting
  eventually 10 prints 'no namespace lab-* is known' webhook_log
}

test_an_intern_is_refused_and_told_what_it_may_use() {
  kubectl label namespace intern-1 gpu-usher/mode=audit
  fails_with 'It may use pool t4' create_in intern-1 greedy 'nvidia.com/gpu: 1' '' 'gpu-usher/pool: research'
  eventually 20 prints NOT_PERMITTED kubectl get events -n intern-1
  webhook_metrics | grep -E 'code="NOT_PERMITTED".* [1-9]'
  equal "$(bin/gpu-usher pools -n intern-1 -o json | jq -c '[.pools[].name]')" '["t4"]'
}

test_a_research_pod_reaches_its_pool_with_no_annotation() {
  create_in research train 'nvidia.com/gpu: 8'
  eventually 30 prints research-b kubectl get pod train -n research -o 'jsonpath={.spec.nodeName}'
  kubectl delete pod train -n research --force --grace-period=0
  fails_with NOT_PERMITTED create_pod train 'nvidia.com/gpu: 8'
}

test_a_pod_past_the_limits_of_the_parser_does_not_pass_the_policy_by() {
  pod padded 'nvidia.com/gpu: 8' | kubectl create --dry-run=client -o json -f - |
    jq -c 'del(.metadata.namespace) | .spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms = [range(60000) | {}]' >"$work/padded.json"
  fails_with 'cannot be checked against the policy: the object has more than 50000 values' kubectl create --validate=false -f "$work/padded.json"
  fails_with 'cannot be checked against the policy: spec.containers[0]' create_pod long "nvidia.com/gpu: 8, cpu: '$(printf '1%.0s' {1..200})'"
}

# The P100s have 16 GB too.
test_plain_pods_fill_the_smallest_GPUs_first() {
  local at nodes=()
  for at in {1..7}; do
    create_pod "plain-$at" 'nvidia.com/gpu: 1'
    nodes+=("$(node_of "plain-$at")")
  done
  equal "$(printf '%s\n' "${nodes[@]:0:6}" | sort | xargs) ${nodes[6]}" 'p100-b p100-b t4-c t4-c t4-c t4-c l4-c'
  remove_pods
}

test_the_runtime_class_and_its_overhead_are_stored_and_the_pod_can_be_applied_twice() {
  local terms='affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: DoesNotExist}]}]}}}'
  local way
  for way in --server-side=false --server-side=true; do
    pod classed 'nvidia.com/gpu: 1' "$terms" | kubectl apply "$way" -f -
    pod classed 'nvidia.com/gpu: 1' "$terms" | kubectl apply "$way" -f -
    equal "$(kubectl get pod classed -o json | jq -cS '.spec | [.runtimeClassName, .overhead]')" '["nvidia",{"cpu":"250m","memory":"120Mi"}]'
    prints NotIn kubectl get pod classed -o json
    remove_pods
  done
}

test_with_both_guards_on_an_ordinary_pod_makes_no_call() {
  local before
  before=$(calls)
  pod web 'cpu: 1' 'tolerations: [{key: spot, operator: Exists}]' | sed 's/image: app/image: app, env: [{name: MODE, value: all}]/' | kubectl create -f -
  kubectl label pod web touched=yes
  try_in monitoring agent 'cpu: 1' 'tolerations: [{operator: Exists}]'
  equal "$(calls)" "$before"
  remove_pods
}

test_the_guards_refuse_a_creation_an_update_and_an_ephemeral_container() {
  local key
  for key in '""' nvidia.com/gpu google.com/tpu habana.ai/gaudi aws.amazon.com/neuron cambricon.com/vmlu huawei.com/Ascend910; do
    fails_with UNEARNED_TOLERATION try_pod squatter 'cpu: 1' "tolerations: [{key: $key, operator: Exists}]"
  done
  fails_with DEVICE_BYPASS kubectl run peek --image=app --env NVIDIA_VISIBLE_DEVICES=all
  kubectl run quiet --image=app --env NVIDIA_VISIBLE_DEVICES=void
  fails_with UNEARNED_TOLERATION kubectl patch pod quiet --type=json -p '[{"op": "add", "path": "/spec/tolerations/-", "value": {"operator": "Exists"}}]'
  fails_with DEVICE_BYPASS kubectl debug quiet --image=app --profile=baseline --env NVIDIA_VISIBLE_DEVICES=GPU-secret
  equal "$(webhook_log | grep -c GPU-secret || true)" 0
  remove_pods
}

as_tenant() { kubectl --as tenant -n intern-1 "$@"; }
tenant_creates() { as_tenant create --validate=false --dry-run=server -o json -f -; }
wanting_research() { pod "$1" "${2:-nvidia.com/gpu: 8}" 'tolerations: [{operator: Exists}], nodeSelector: {cloud.google.com/gke-nodepool: research}' "${3:-}"; }
changed() { kubectl create --dry-run=client -o json -f - | jq -c "del(.metadata.namespace) | $1"; }
claim() { echo "---"$'\n'"{apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: swapped}, spec: {devices: {requests: [{name: g, exactly: {deviceClassName: gpu.nvidia.com, count: $1}}]}}}"; }

test_a_tenant_with_the_edit_role_gets_past_neither_the_reservation_nor_the_limit() {
  kubectl create rolebinding tenant -n intern-1 --clusterrole edit --user tenant
  eventually 30 as_tenant auth can-i create pods
  wanting_research huge | changed '.spec.containers[0].args = ["<" * 1300000]' |
    fails_with 'failed calling webhook' as_tenant create --raw '/api/v1/namespaces/intern-1/pods?dryRun=All' -f -
  wanting_research tolerant | changed '.spec.tolerations += [range(3000) | {key: "k\(.)", operator: "Exists"}]' | fails_with gpu-usher.io tenant_creates
  wanting_research mirror '' 'kubernetes.io/config.mirror: x' | changed '.spec.nodeName = "research-b" | .spec.automountServiceAccountToken = false' | fails_with gpu-usher.io tenant_creates
  wanting_research renamed 'nvidia.com/a100: 8' | fails_with OVER_LIMIT tenant_creates
  pod squatter 'cpu: 1' 'tolerations: [{key: dedicated, value: research}]' | fails_with UNEARNED_TOLERATION tenant_creates
  claim 1 | tenant_creates
  claim 8 | fails_with OVER_LIMIT tenant_creates
  equal "$(kubectl get pods "${replicas[@]}" -o 'jsonpath={.items[*].spec.priorityClassName}')" 'system-cluster-critical system-cluster-critical'
}

test_a_workload_that_breaks_a_guard_is_warned_at_apply() {
  deployment squatters any | changed '.spec.template.spec |= {containers: [{name: "main", image: "app"}], tolerations: [{operator: "Exists"}]}' |
    prints 'Warning: [UNEARNED_TOLERATION]' tenant_creates
}

# A list past these bounds goes to the webhook unread, and at them the API server's cost limit is not reached.
test_the_match_conditions_take_the_largest_pods() {
  local started=$SECONDS
  pod zeros 'cpu: 1' | changed '.spec.containers[0].resources.limits = ([range(16000) | {"example.com/r\(.)": "0"}] | add)' | tenant_creates >/dev/null
  pod wide 'cpu: 1' | changed '.spec.containers = [range(32) | {name: "c\(.)", image: "app", env: [range(256) | {name: "V\(.)"}],
    resources: {limits: ([range(16) | {"rdma/r\(.)": "0"}] | add)}}]' | tenant_creates >/dev/null
  echo "note: both took $((SECONDS - started)) s"
}

test_the_probe_says_that_the_installed_configuration_is_live() { prints 'which is the installed one' bin/gpu-usher probe; }

one_replica_reloads() {
  # Starts the kubelet's minute again, so that the second replica does not reload by itself together with the first.
  hasten_mounts
  upgrade_release --set-json 'config.policy.reservations=[{"pools": ["research", "p100"], "namespaces": ["research"]}]'
  kubectl annotate --overwrite -n gpu-usher "$(replica_names | sed -n 1p)" "e2e/touched=$RANDOM"
  eventually 100 replicas_have_hashes 2
  sleep 3
  eventually 100 replicas_agree
}
replicas_have_hashes() { equal "$(webhook_metrics | grep ^gpu_usher_config_live | sort -u | wc -l)" "$1"; }
replicas_agree() { hasten_mounts && replicas_have_hashes 1; }

test_no_pod_with_an_open_place_is_refused_while_the_replicas_differ() { without_a_dropped_call one_replica_reloads; }

test_with_both_replicas_down_GPU_pods_wait_and_the_rest_do_not() {
  trap 'kubectl scale deployment gpu-usher -n gpu-usher --replicas=2; eventually 90 has_replicas 2' EXIT
  kubectl scale deployment gpu-usher -n gpu-usher --replicas=0
  eventually 60 has_replicas 0
  wanting_research unheard | fails_with 'failed calling webhook' tenant_creates
  pod web 'cpu: 1' 'tolerations: [{key: team, operator: Exists}]' | tenant_creates
  try_in monitoring validator 'nvidia.com/gpu: 1'
}

test_the_policy_can_be_taken_out_again() {
  upgrade_release --reset-values
  kubectl label namespace intern-1 gpu-usher/mode-
  eventually 100 always is_not_limiting
  equal "$(kubectl get validatingwebhookconfiguration gpu-usher -o json | grep -c guards.gpu-usher.io || true)" 0
  kubectl delete node t4-c
  eventually 10 prints remembered bin/gpu-usher pools
  bin/gpu-usher forget t4
}

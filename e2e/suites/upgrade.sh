# shellcheck shell=bash
# From the released chart and image to this one, and back. It needs the released commit in the clone.

: "${work:?}" "${released:?}"

is_remembered() { prints "$1" kubectl get configmap gpu-usher-pools -n gpu-usher -o 'jsonpath={.data}'; }

# The research pool has no node, so both answers come from pool memory.
answers_from_memory() {
  prints 'dedicated=research:NoSchedule' try_pod fits 'nvidia.com/gpu: 8' '' 'gpu-usher/pool: research'
  fails_with 'Largest: 8 nvidia.com/gpu (pool research)' try_pod large 'nvidia.com/gpu: 9'
}

# Runs a command, and asks both questions over and over until it ends.
while_answering() {
  "$@" &
  local change=$!
  while kill -0 "$change" 2>/dev/null; do answers_from_memory; done
  wait "$change"
  eventually 90 has_replicas 2
  answers_from_memory
}

test_an_upgrade_and_a_rollback_keep_denying_and_patching_and_drop_no_call() {
  [[ -d $work/$released ]] || { record "LEFT OUT" "upgrade and rollback: needs commit $released in the clone, and the node provider" && return; }
  helm uninstall gpu-usher -n gpu-usher --wait
  eventually 60 has_replicas 0
  kubectl delete configmap gpu-usher-pools -n gpu-usher --ignore-not-found
  helm install gpu-usher "$work/$released/charts/gpu-usher" -n gpu-usher --set image.tag=released,webhook.failurePolicy=Fail --wait --timeout 3m
  eventually 30 is_patching
  eventually 20 is_remembered research
  kubectl delete node research-b
  eventually 10 prints UNVERIFIED try_pod fits 'nvidia.com/gpu: 8' '' 'gpu-usher/pool: research'

  without_a_dropped_call while_answering helm upgrade gpu-usher "$work"/gpu-usher-*.tgz -n gpu-usher --set webhook.failurePolicy=Fail --wait --timeout 3m
  eventually 20 is_remembered pool-details.json
  fails_with 'gpu-usher forget research' try_pod large 'nvidia.com/gpu: 9'

  without_a_dropped_call while_answering helm rollback gpu-usher 1 -n gpu-usher --wait --timeout 3m
  equal "$(kubectl get pods -n gpu-usher -o 'jsonpath={.items[*].spec.containers[0].image}')" 'gpu-usher:released gpu-usher:released'
  equal "$(webhook_metrics | grep ^gpu_usher_inventory_blind_spots | sort -u)" 'gpu_usher_inventory_blind_spots 0.0'
  is_remembered pool-details.json
}

# shellcheck shell=bash
# From the released chart and image to this one. It needs the released commit in the clone.

: "${work:?}" "${released:?}"

is_remembered() { prints "$1" kubectl get configmap gpu-usher-pools -n gpu-usher -o 'jsonpath={.data}'; }

# The research pool has no node, so this answer comes from pool memory.
answers_from_memory() {
  try_pod fits 'nvidia.com/gpu: 8' '' 'gpu-usher/pool: research' |
    jq -e 'any(.spec.tolerations[]; .key == "dedicated" and .value == "research")' >/dev/null
}

# Runs a command, and asks over and over until the old replicas are gone. Old and new must both give the toleration, on every call.
while_answering() {
  "$@" &
  local change=$!
  while kill -0 "$change" 2>/dev/null; do answers_from_memory; done
  wait "$change"
  eventually 90 has_replicas 2
  always answers_from_memory
}

test_an_upgrade_denies_no_pod_drops_no_call_and_keeps_what_was_stored() {
  [[ -d $work/$released ]] || { record "LEFT OUT" "upgrade: needs commit $released in the clone, and the node provider" && return; }
  helm uninstall gpu-usher -n gpu-usher --wait
  eventually 60 has_replicas 0
  kubectl delete configmap gpu-usher-pools -n gpu-usher --ignore-not-found
  helm install gpu-usher "$work/$released/charts/gpu-usher" -n gpu-usher --set image.tag=released,webhook.failurePolicy=Fail --wait --timeout 3m
  eventually 30 is_patching
  eventually 20 is_remembered research
  is_remembered pool-details.json
  pod older 'nvidia.com/gpu: 1' '' 'gpu-usher/accelerator: l4' >"$work/older.yaml"
  kubectl apply -f "$work/older.yaml"
  kubectl delete node research-b
  eventually 10 prints UNVERIFIED try_pod fits 'nvidia.com/gpu: 8' '' 'gpu-usher/pool: research'

  # An old replica does not know the new annotation, and says so.
  tolerated_warnings='gpu-usher/patch does nothing' \
    without_a_dropped_call while_answering helm upgrade gpu-usher "$work"/gpu-usher-*.tgz -n gpu-usher --set webhook.failurePolicy=Fail --wait --timeout 3m
  eventually 45 is_remembered '\"version\":2'
  equal "$(kubectl get configmap gpu-usher-pools -n gpu-usher -o json | jq -c '.data | keys')" '["pools.json"]'
  fails_with 'Largest: 8 nvidia.com/gpu (pool research)' try_pod large 'nvidia.com/gpu: 9'
  kubectl replace -f <(kubectl get pod older -o json | jq '.spec.tolerations |= map(select(.key != "nvidia.com/gpu")) | del(.spec.nodeSelector)')
  remove_pods
}

# shellcheck shell=bash
# The history, with the chart as pods.

: "${work:?}" "${dir:?}" "${replicas:?}"

counted() { bin/gpu-usher history -n "$1" -o json | jq '([.entries[].count] | add // 0) + .dropped'; }
has_counted() { equal "$(counted "$1")" "$2"; }

# refuse NAMESPACE PREFIX COUNT
refuse() {
  local at
  for ((at = 0; at < $3; at++)); do pod "$2-$at" 'nvidia/gpu: 1'; done | kubectl create -n "$1" --validate=false -f - 2>&1 || true
}

test_a_thousand_refusals_are_counted_exactly_through_restarts() {
  local name round
  for name in strict lenient; do
    kubectl create namespace "$name"
    eventually 30 kubectl get serviceaccount default -n "$name"
  done
  kubectl label namespace lenient gpu-usher/mode=audit
  eventually 10 always kubectl create -n lenient --dry-run=server -f "$(pod early 'nvidia/gpu: 1' >"$work/early.yaml" && echo "$work/early.yaml")"
  kubectl rollout restart deployment gpu-usher -n gpu-usher
  for round in {1..18}; do
    refuse strict "r$round" 40
    refuse lenient "r$round" 10
    sleep 0.5
  done >"$work/refusals"
  eventually 90 has_replicas 2
  refuse strict before 50 >>"$work/refusals"
  kill -9 "$(<"$dir/apiserver.pid")"
  eventually 90 is_patching
  refuse strict after 50 >>"$work/refusals"
  equal "$(grep -c 'denied the request' "$work/refusals") $(grep -c ' created$' "$work/refusals")" '820 180'
  eventually 30 has_counted strict 820
  has_counted lenient 180
  equal "$(bin/gpu-usher history -n lenient --by code -o json | jq -c '.entries[] | [.code, .user, .verdict, .refusable, .count]')" '["UNKNOWN_RESOURCE","admin","allow",true,180]'
  prints 'Fix: replace nvidia/gpu with nvidia.com/gpu' bin/gpu-usher history
  eventually 30 prints 'was admitted, but enforce mode would refuse it' kubectl get events -n lenient
  kubectl delete --raw /api/v1/namespaces/lenient/pods >/dev/null
}

post() { curl -sSk --noproxy '*' --data-binary "@$work/review.json" "https://$(kubectl get service gpu-usher -n gpu-usher -o 'jsonpath={.spec.clusterIP}')$1"; }

test_a_direct_POST_is_answered_and_leaves_no_history_and_no_Event() {
  [[ -e $dir/kubelet.yaml ]] || { record "LEFT OUT" "a direct POST: only the node provider's Services can be reached from here" && return; }
  pod forged 'nvidia/gpu: 1' | kubectl create --dry-run=client -o json -f - |
    jq '{apiVersion: "admission.k8s.io/v1", kind: "AdmissionReview", request: {uid: "1", operation: "CREATE", namespace: "kube-public", object: .}}' >"$work/review.json"
  always prints UNKNOWN_RESOURCE post /validate
  always prints 'the routes are' post /record/guess
  refuse strict last 1
  eventually 20 has_counted strict 821
  sleep 4
  has_counted kube-public 0
  equal "$(kubectl get events -n kube-public -o name)" ''
}

test_a_helm_upgrade_leaves_the_secret_path_alone() {
  local before
  before=$(kubectl get validatingwebhookconfiguration gpu-usher -o 'jsonpath={.webhooks[*].clientConfig.service.path}')
  contains "$before" /record/
  upgrade_release --reset-values
  equal "$(kubectl get validatingwebhookconfiguration gpu-usher -o 'jsonpath={.webhooks[*].clientConfig.service.path}')" "$before"
  eventually 100 always fails_with NOT_OFFERED try_pod sighted 'amd.com/gpu: 1'
}

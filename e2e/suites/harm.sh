# shellcheck shell=bash
# Things that work without gpu-usher, and must work with it.

: "${work:?}"

# We add a toleration, and a requirement in its affinity term.
manifest() {
  pod twice 'nvidia.com/gpu: 1' 'tolerations: [{key: own, operator: Exists}], nodeSelector: {topology.kubernetes.io/zone: us-east1-b},
    affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: DoesNotExist}]}]}}}' \
    'gpu-usher/pool: "p100,l4"'
}

stored_spec() { kubectl get pod "$1" -o json | jq -cS '.spec | .tolerations |= sort'; }

applies_twice() {
  local first
  manifest | kubectl apply "$@" -f -
  equal "$(node_of twice)" p100-b
  first=$(stored_spec twice)
  contains "$first" nvidia.com/gpu gke-nodepool
  manifest | kubectl apply "$@" -f -
  equal "$(stored_spec twice)" "$first"
  manifest | sed 's/image: app/image: app2/' | kubectl apply "$@" -f -
  equal "$(stored_spec twice)" "${first/\"app\"/\"app2\"}"
  fails_with 'pod updates may not change' kubectl apply "$@" -f <(manifest | sed 's/us-east1-b/us-east1-c/')
  remove_pods
}

test_a_patched_pod_can_be_applied_twice() { applies_twice; }
test_a_patched_pod_can_be_applied_twice_on_the_server() { applies_twice --server-side; }

# start_redirector NAME: another mutating webhook, which sends pods to the research pool. Webhooks are called in the order of their names.
start_redirector() {
  local host port
  host=$(kubectl config view -o 'jsonpath={.clusters[0].cluster.server}' | sed -E 's|https://(.*):.*|\1|') port=$(free_port)
  openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=redirector -addext "subjectAltName=IP:$host" -keyout "$work/redirector.key" -out "$work/redirector.crt" 2>/dev/null
  openssl pkcs12 -export -inkey "$work/redirector.key" -in "$work/redirector.crt" -passout pass:e2e -out "$work/redirector.p12"
  java src/test/java/io/gpuusher/support/Redirector.java "$host" "$port" "$work/redirector.p12" &
  # shellcheck disable=SC2064 # With today's values.
  trap "kill $!; kubectl delete mutatingwebhookconfiguration $1" EXIT
  kubectl create -f - <<END
---
{apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {name: $1}, webhooks: [{name: redirect.example.com,
  admissionReviewVersions: [v1], sideEffects: None, objectSelector: {matchLabels: {redirect: "yes"}},
  clientConfig: {url: "https://$host:$port/", caBundle: "$(base64 -w0 "$work/redirector.crt")"},
  rules: [{apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}]}]}
END
}

# It names the P100 pool, so we select that model.
to_redirect() {
  pod moved 'nvidia.com/gpu: 1' 'tolerations: [{key: nvidia.com/gpu, operator: Exists}], nodeSelector: {cloud.google.com/gke-nodepool: p100}' |
    sed 's/name: moved/name: moved, labels: {redirect: "yes"}/' | kubectl create "$@" -f -
}

is_redirected_by() {
  prints nvidia-tesla-p100 to_redirect --dry-run=server -o json
  start_redirector "$1"
  eventually 30 prints research to_redirect --dry-run=server -o json
  to_redirect --dry-run=none
  equal "$(node_of moved)" research-b
  remove_pods
}

test_a_webhook_before_ours_can_move_the_pod() { is_redirected_by a-redirector; }
test_a_webhook_after_ours_can_move_the_pod() {
  eventually 10 prints nvidia-tesla-p100 to_redirect --dry-run=server -o json
  is_redirected_by z-redirector
}

test_a_toleration_whitelist_is_respected() {
  local allowed='[{"key": "node.kubernetes.io/not-ready", "operator": "Exists"}, {"key": "node.kubernetes.io/unreachable", "operator": "Exists"}]'
  trap 'kubectl annotate namespace default scheduler.alpha.kubernetes.io/tolerationsWhitelist-; forget_node open' EXIT
  add_spare_node open
  kubectl annotate namespace default "scheduler.alpha.kubernetes.io/tolerationsWhitelist=$allowed"
  eventually 10 fails_with whitelist try_pod own 'cpu: 1' 'tolerations: [{key: other, operator: Exists}]'
  eventually 10 create_pod strict 'nvidia.com/gpu: 1'
  equal "$(node_of strict)" open
  remove_pods
}

test_a_finalizer_can_be_removed_from_a_patched_pod_whose_pool_is_gone() {
  add_spare_node doomed
  eventually 10 try_pod held 'nvidia.com/gpu: 1' '' 'gpu-usher/pool: doomed'
  pod held 'nvidia.com/gpu: 1' '' 'gpu-usher/pool: doomed' | sed 's/name: held/name: held, finalizers: [example.com\/hold]/' | kubectl create -f -
  equal "$(node_of held)" doomed
  forget_node doomed
  eventually 10 fails_with NO_MATCHING_NODE try_pod next 'nvidia.com/gpu: 1' '' 'gpu-usher/pool: doomed'
  kubectl delete pod held --wait=false
  kubectl patch pod held --type=json -p '[{"op": "remove", "path": "/metadata/finalizers"}]'
  eventually 10 fails_with NotFound kubectl get pod held
}

# An untainted GPU node, in a pool of its own name.
add_spare_node() {
  add_nodes <(kubectl get node l4-c -o json | jq --arg name "$1" 'del(.spec.taints) | .metadata = {name: $name, labels: {"cloud.google.com/gke-nodepool": $name}}')
}

forget_node() {
  eventually 20 prints "\\\"pool\\\":\\\"$1" kubectl get configmap gpu-usher-pools -n gpu-usher -o json
  kubectl delete node "$1"
  eventually 10 prints remembered bin/gpu-usher pools
  bin/gpu-usher forget "$1"
}

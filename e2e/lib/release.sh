# shellcheck shell=bash
# The Helm release that really runs as pods, and a stream of admissions to disturb it under.

: "${work:?}"
replicas=(-n gpu-usher -l app.kubernetes.io/name=gpu-usher)

install_release() {
  # Enforced, so that every install shows the pods meet the restricted level.
  kubectl get namespace gpu-usher >/dev/null 2>&1 || kubectl create namespace gpu-usher
  kubectl label --overwrite namespace gpu-usher pod-security.kubernetes.io/enforce=restricted
  helm install gpu-usher "$work"/gpu-usher-*.tgz -n gpu-usher --wait --timeout 3m
  eventually 30 is_patching
}

upgrade_release() {
  helm upgrade gpu-usher "$work"/gpu-usher-*.tgz -n gpu-usher --reuse-values --wait --timeout 3m "$@" &&
    eventually 90 has_replicas 2
}

replica_names() { kubectl get pods "${replicas[@]}" -o name; }
has_replicas() { equal "$(replica_names | grep -c . || true)" "$1" && { (($1 == 0)) || kubectl wait --for=condition=Ready --timeout=1s pods "${replicas[@]}"; }; }
webhook_log() { kubectl logs --tail=-1 "${replicas[@]}"; }

webhook_metrics() {
  local name
  for name in $(replica_names); do kubectl get --raw "/api/v1/namespaces/gpu-usher/pods/${name#pod/}:8080/proxy/metrics"; done
}

# The kubelet looks at mounted files once a minute, or when the pod changes.
hasten_mounts() { kubectl annotate --overwrite pods "${replicas[@]}" "e2e/touched=$RANDOM" >/dev/null; }

bundles() {
  kubectl get mutatingwebhookconfiguration,validatingwebhookconfiguration gpu-usher -o 'jsonpath={range .items[*].webhooks[*]}{.clientConfig.caBundle}{"\n"}{end}' | sort -u
}
bundle_is() { equal "$(bundles)" "$(kubectl get secret "$1" -n gpu-usher -o 'jsonpath={.data.ca\.crt}')"; }

stream() {
  local at
  for at in {1..10}; do pod "stream-$at" 'nvidia.com/gpu: 1'; done >"$work/batch.yaml"
  while [[ -e $work/streaming ]]; do
    kubectl create --dry-run=server --validate=false -f "$work/batch.yaml" -o 'jsonpath=admitted: {.metadata.annotations.gpu-usher/placed}{"\n"}' || echo "kubectl failed"
    sleep 0.1
  done >"$work/stream.log" 2>&1
}

# Runs a command while GPU pods stream through admission, and requires that every one was admitted and patched.
without_a_dropped_call() {
  local streamer patched
  equal "$(kubectl get mutatingwebhookconfiguration gpu-usher -o 'jsonpath={.webhooks[0].failurePolicy}')" Fail
  touch "$work/streaming"
  trap 'rm -f "$work/streaming"' EXIT
  stream &
  streamer=$!
  sleep 1
  "$@"
  sleep 2
  rm "$work/streaming"
  wait "$streamer"
  equal "$(grep -vE "^admitted: tolerates|^Warning: .*(${tolerated_warnings:-none is})" "$work/stream.log" || true)" ""
  patched=$(wc -l <"$work/stream.log")
  ((patched >= 50))
  echo "note: $patched admissions, none failed or unpatched"
}

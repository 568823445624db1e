# shellcheck shell=bash
# A real etcd, API server, scheduler and controller manager, with their files in $dir.

: "${work:?}"

# Runs a program in the background until this shell ends.
start() {
  "$@" >>"$dir/$(basename "$1").log" 2>&1 &
  echo $! >>"$dir/pids"
  disown
}

stop_all() {
  # shellcheck disable=SC2046 # One word for each process.
  kill -9 $(cat "$dir/pids" "$dir/apiserver.pid") 2>/dev/null || true
}

# A port below the ephemeral range that nothing uses, and that we have not handed out.
free_port() {
  local port
  until port=$((20000 + RANDOM % 10000)) && ! grep -qs ":$(printf %04X "$port") " /proc/net/tcp /proc/net/tcp6 && ! grep -qsx "$port" "$dir/ports"; do :; done
  echo "$port" | tee -a "$dir/ports"
}

# A test may kill the API server, and it comes back.
supervise_apiserver() {
  while :; do
    kube-apiserver "$@" &
    echo $! >"$dir/apiserver.pid"
    wait $! || sleep 1
  done
}

write_kubeconfig() {
  cat <<END
apiVersion: v1
kind: Config
clusters: [{name: e2e, cluster: {server: "$server", certificate-authority: "$dir/certs/apiserver.crt"}}]
users: [{name: e2e, user: {token: "$1"}}]
contexts: [{name: e2e, context: {cluster: e2e, user: e2e}}]
current-context: e2e
END
}

new_cluster_folder() {
  dir=$work/$1
  mkdir -p "$dir"
  trap stop_all EXIT
  export KUBECONFIG=$dir/kubeconfig KUBECACHEDIR=$dir/cache
}

# start_control_plane ADDRESS API-SERVER-FLAG...
start_control_plane() {
  local address=$1 etcd peer port token
  etcd=http://127.0.0.1:$(free_port) peer=http://127.0.0.1:$(free_port) port=$(free_port) token=$(openssl rand -hex 16)
  server=https://$address:$port
  openssl genrsa -out "$dir/sa.key" 2048 2>/dev/null
  openssl req -x509 -key "$dir/sa.key" -subj /CN=clients -out "$dir/clients.crt"
  printf '%s\n' "$token,admin,admin,system:masters" "limited-$token,limited,limited" >"$dir/tokens.csv"
  write_kubeconfig "$token" >"$KUBECONFIG"
  start etcd --data-dir "$dir/etcd" --unsafe-no-fsync --listen-client-urls "$etcd" --advertise-client-urls "$etcd" \
    --listen-peer-urls "$peer" --initial-advertise-peer-urls "$peer" --initial-cluster "default=$peer"
  start supervise_apiserver --etcd-servers "$etcd" --cert-dir "$dir/certs" --bind-address "$address" --advertise-address "$address" \
    --secure-port "$port" --token-auth-file "$dir/tokens.csv" --client-ca-file "$dir/clients.crt" --authorization-mode RBAC \
    --service-account-key-file "$dir/sa.key" --service-account-signing-key-file "$dir/sa.key" --service-account-issuer https://issuer.invalid \
    --enable-admission-plugins "${E2E_ADMISSION-PodTolerationRestriction}" --audit-policy-file e2e/audit-policy.yaml --audit-log-path "$dir/audit.log" "${@:2}"
  eventually 90 kubectl get --raw /readyz
}

# Needs no root. No Service here has an address outside loopback, and none is ever called.
start_loopback_control_plane() {
  start_control_plane 127.0.0.1 --endpoint-reconciler-type none --service-cluster-ip-range 127.96.0.0/16 \
    --disable-admission-plugins TaintNodesByCondition,ServiceAccount,StorageObjectInUseProtection
}

start_scheduler() {
  start kube-scheduler --kubeconfig "$KUBECONFIG" --leader-elect=false --secure-port 0 --kube-api-qps 2000 --kube-api-burst 2000
}

# Without the node lifecycle controller, Node objects that no kubelet backs stay schedulable.
start_controllers() {
  start kube-controller-manager --kubeconfig "$KUBECONFIG" --leader-elect=false --secure-port 0 --controllers '*,-node-lifecycle-controller' \
    --flex-volume-plugin-dir "$dir/plugins" --service-account-private-key-file "$dir/sa.key" --root-ca-file "$dir/certs/apiserver.crt"
  eventually 60 kubectl get serviceaccount default
}

# Only those that make pods, so that a test's other objects stay as it wrote them.
start_workload_controllers() {
  start kube-controller-manager --kubeconfig "$KUBECONFIG" --leader-elect=false --secure-port 0 --kube-api-qps 2000 --kube-api-burst 2000 \
    --controllers deployment-controller,replicaset-controller,job-controller,resourcequota-controller
}

audit_log() { cat "$dir/audit.log"; }

# Installs the chart's RBAC and webhooks for a process on loopback, and sets the flags that it must be served with.
register_local_webhook() {
  webhook_port=$(free_port) health_port=$(free_port)
  kubectl get namespace gpu-usher >/dev/null 2>&1 || kubectl create namespace gpu-usher >/dev/null
  helm template gpu-usher charts/gpu-usher -n gpu-usher -s templates/rbac.yaml -s templates/webhooks.yaml |
    kubectl create --dry-run=client -o json -f - |
    jq --arg url "https://127.0.0.1:$webhook_port" '(.webhooks[]?.clientConfig) |= {url: ($url + (.service.path // ""))}' | kubectl apply -f - >/dev/null
  write_kubeconfig "$(kubectl create token gpu-usher -n gpu-usher --duration 24h)" >"$dir/webhook.kubeconfig"
  # shellcheck disable=SC2034 # For the caller.
  serve=(serve --kubeconfig "$dir/webhook.kubeconfig" -n gpu-usher --bind 127.0.0.1 --port "$webhook_port" --health-port "$health_port"
    --ca-secret gpu-usher-ca --webhook-configuration gpu-usher)
}

# For that process. release.sh has the same two for pods.
webhook_log() { cat "$dir/gpu-usher.log"; }
webhook_metrics() { curl -fsS --noproxy '*' "http://127.0.0.1:$health_port/metrics"; }

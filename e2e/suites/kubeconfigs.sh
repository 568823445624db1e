# shellcheck shell=bash
# Each kind of kubeconfig, with kubectl beside us.

: "${work:?}" "${dir:?}" "${server:?}"

change_kubeconfig() { kubectl config view --raw -o json | jq "$1" >"$work/changed"; }
theirs() { kubectl get nodes --kubeconfig "$work/changed"; }
# Of the commands, this one does the least beside connecting.
ours() { bin/gpu-usher probe --attempts 1 --kubeconfig "$work/changed"; }

# both_accept JQ-FILTER
both_accept() { change_kubeconfig "$1" && prints research theirs && prints 'calls /mutate' ours; }

# both_refuse JQ-FILTER OUR-ERROR
both_refuse() { change_kubeconfig "$1" && fails_with '' theirs && fails_with "$2" ours; }

# client_certificate OPENSSL-ARGUMENTS
client_certificate() {
  xargs openssl <<<"$1" >"$work/client.key"
  openssl req -new -key "$work/client.key" -subj /CN=client/O=system:masters |
    openssl x509 -req -CA "$dir/clients.crt" -CAkey "$dir/sa.key" -set_serial 1 -out "$work/client.crt"
}

test_client_keys_of_each_kind() {
  local key
  for key in 'genrsa 2048' 'ecparam -genkey -name prime256v1' 'genpkey -algorithm ed25519'; do
    client_certificate "$key"
    both_accept '.users[0].user = {"client-certificate": "client.crt", "client-key": "client.key"}'
  done
  client_certificate 'genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-384'
  both_accept ".users[0].user = {\"client-certificate-data\": \"$(base64 -w0 "$work/client.crt")\", \"client-key-data\": \"$(base64 -w0 "$work/client.key")\"}"
}

test_credential_plugins_and_token_files() {
  # shellcheck disable=SC2016 # The plugin must get this argument as it is.
  local exec='{apiVersion: "client.authentication.k8s.io/v1", interactiveMode: "Never", command: "./plugin", args: ["$a & b"], provideClusterInfo: true}'
  kubectl config view --raw -o 'jsonpath={.users[0].user.token}{"\n"}' >"$work/token"
  cat >"$work/plugin" <<'END'
#!/bin/bash
echo 'warning: this plugin is old' >&2
[[ $1 == '$a & b' && $(jq -r .spec.cluster.server <<<"$KUBERNETES_EXEC_INFO") == https://* ]] || exit 3
jq --slurpfile status "$(dirname "$0")/status" '{apiVersion, kind, status: $status[0]}' <<<"$KUBERNETES_EXEC_INFO"
END
  chmod +x "$work/plugin"
  jq -R '{token: .}' "$work/token" >"$work/status"
  both_accept ".users[0].user = {exec: $exec}"
  client_certificate 'ecparam -genkey -noout -name prime256v1'
  jq -n --rawfile crt "$work/client.crt" --rawfile key "$work/client.key" '{clientCertificateData: $crt, clientKeyData: $key}' >"$work/status"
  both_accept ".users[0].user = {exec: $exec}"
  both_refuse ".users[0].user = {exec: ($exec | .args = [])}" 'credential plugin "./plugin" failed with exit status 3'
  both_accept '.users[0].user = {tokenFile: "token"}'
}

test_server_names_and_trust() {
  local elsewhere port
  # The certificate has the name kubernetes.default, and not this address.
  port=$(free_port)
  start socat "TCP-LISTEN:$port,bind=127.0.0.2,fork,reuseaddr" "TCP:${server#https://}"
  elsewhere=".clusters[0].cluster.server = \"https://127.0.0.2:$port\""
  eventually 10 both_accept "$elsewhere"' | .clusters[0].cluster["tls-server-name"] = "kubernetes.default"'
  both_refuse "$elsewhere"' | .clusters[0].cluster["tls-server-name"] = "another.example"' 'no answer from the API server'
  both_accept '.clusters[0].cluster |= {server, "insecure-skip-tls-verify": true,
    extensions: [{name: "cluster_info", extension: {apiVersion: "apps/v1", kind: "Deployment", provider: "minikube"}}]}'
  both_refuse ".clusters[0].cluster[\"certificate-authority\"] = \"$dir/clients.crt\"" 'no answer from the API server'
  both_refuse '.users[0].user.token = "wrong"' 'HTTP 401'
}

test_proxies() {
  local port
  port=$(free_port)
  # Answers any CONNECT, and joins it to the API server.
  cat >"$work/tunnel" <<END
#!/bin/bash
while read -r line && [[ \$line != \$'\r' ]]; do :; done
printf 'HTTP/1.1 200 OK\r\n\r\n'
exec socat - TCP:${server#https://}
END
  chmod +x "$work/tunnel"
  start socat "TCP-LISTEN:$port,bind=127.0.0.1,fork,reuseaddr" "EXEC:$work/tunnel"
  eventually 10 both_accept ".clusters[0].cluster += {server: \"https://127.0.0.1:$(free_port)\", \"proxy-url\": \"http://127.0.0.1:$port\"}"
  HTTPS_PROXY=http://127.0.0.1:$(free_port) NO_PROXY='*.example.com,*' both_accept .
}

test_impersonation() {
  both_refuse '.users[0].user.as = "nobody"' 'the right to create pods'
  both_accept '.users[0].user += {as: "nobody", "as-uid": "1", "as-groups": ["others", "system:masters"]}'
}

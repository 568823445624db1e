# shellcheck shell=bash
# The commands against a live cluster.

: "${work:?}" "${dir:?}"
plugin() { PATH=$PWD/bin:$PATH kubectl gpu-usher "$@"; }

test_check_and_pools_work_as_a_kubectl_plugin() {
  fails_with '3 denied' plugin check -f examples/pods.yaml
  prints 'dedicated=research:NoSchedule' plugin pools
}

test_explain_tells_waiting_from_never_and_audit_finds_the_rest() {
  local l4='gpu-usher/accelerator: l4'
  create_pod busy 'nvidia.com/gpu: 4' '' "$l4"
  equal "$(node_of busy)" l4-c
  create_pod queued 'nvidia.com/gpu: 1' '' "$l4"
  prints 'is waiting for a free GPU' plugin explain queued
  # The webhook leaves kube-system alone.
  pod slipped 'nvidia.com/gpu: 1' | kubectl create -n kube-system -f -
  pod hopeless 'amd.com/gpu: 1' | kubectl create -n kube-system -f -
  create_pod squatter '' 'nodeName: p100-b'
  fails_with 'can never run' plugin explain hopeless -n kube-system
  equal "$({ plugin audit -o json || true; } | jq -r '[.findings[] | .name + ":" + .code] | join(" ")')" 'squatter:GPU_UNUSED hopeless:NOT_OFFERED slipped:UNPATCHED'
  kubectl delete pod -n kube-system slipped hopeless
  remove_pods
}

test_the_commands_use_an_installed_configuration() {
  helm template gpu-usher charts/gpu-usher -n gpu-usher -s templates/configmap.yaml --set config.inventory=partial | kubectl create -f -
  prints 'The inventory is not complete' plugin pools
  kubectl delete configmap gpu-usher -n gpu-usher
}

# pools_with JQ-FILTER: the command, with the kubeconfig changed so.
pools_with() { bin/gpu-usher pools --kubeconfig "$(kubectl config view --raw -o json | jq "$1" >"$work/changed" && echo "$work/changed")"; }

test_the_usual_kinds_of_kubeconfig_work_and_a_wrong_CA_does_not() {
  local key credential
  for key in 'genrsa 2048' 'ecparam -genkey -noout -name prime256v1'; do
    xargs openssl <<<"$key" >"$work/client.key"
    openssl req -new -key "$work/client.key" -subj /CN=client/O=system:masters |
      openssl x509 -req -CA "$dir/clients.crt" -CAkey "$dir/sa.key" -set_serial 1 -out "$work/client.crt"
    prints research pools_with ".users[0].user = {\"client-certificate\": \"$work/client.crt\", \"client-key\": \"$work/client.key\"}"
  done
  credential='{apiVersion: "client.authentication.k8s.io/v1", kind: "ExecCredential", status: .users[0].user}'
  kubectl config view --raw -o json | jq "$credential" >"$work/credential"
  prints research pools_with ".users[0].user = {exec: {apiVersion: \"client.authentication.k8s.io/v1\", command: \"cat\", args: [\"$work/credential\"]}}"
  prints research pools_with '.clusters[0].cluster |= {server, "insecure-skip-tls-verify": true}'
  prints research pools_with '.clusters[0].cluster.extensions = [{name: "cluster_info", extension: {apiVersion: "apps/v1", kind: "Deployment", provider: "minikube"}}]'
  fails_with 'no answer from the API server' pools_with ".clusters[0].cluster[\"certificate-authority\"] = \"$dir/clients.crt\""
  fails_with 'HTTP 401' pools_with '.users[0].user.token = "wrong"'
}

test_the_jar_works_outside_the_checkout() {
  cp target/gpu-usher.jar "$work"
  cd "$work" || return
  prints '[NOT_IN_ZONE]' java -jar gpu-usher.jar demo
}

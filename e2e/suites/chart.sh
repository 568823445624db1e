# shellcheck shell=bash
# The chart as rendered, without a cluster.

render() { helm template gpu-usher charts/gpu-usher -n gpu-usher "$@"; }
everything=(--set 'metrics.serviceMonitor.enabled=true,metrics.alerts.enabled=true,metrics.dashboard.enabled=true,certificates.mode=cert-manager')

test_it_passes_helm_lint_and_renders_the_same_every_time() {
  helm lint --strict charts/gpu-usher "${everything[@]}"
  equal "$(render)" "$(render)"
  equal "$(render "${everything[@]}")" "$(render "${everything[@]}")"
  contains "$(render "${everything[@]}")" 'kind: ServiceMonitor' 'kind: PrometheusRule' gpu-usher.json 'kind: Certificate' inject-ca-from
}

test_unknown_keys_and_bad_values_are_refused() {
  fails_with replicaz render --set replicaz=1
  fails_with mdoe render --set config.mdoe=warn
  fails_with zonez render --set 'config.pools[0].name=a,config.pools[0].zonez[0]=b'
  fails_with policy/reservations/0 render --set-json 'config.policy.reservations=[{}]'
  fails_with limits/0/namespaces/0 render --set-json 'config.policy.limits=[{"namespaces": ["lab-.+"], "maxPerPod": 1}]'
  fails_with timeoutSeconds render --set webhook.timeoutSeconds=6
  fails_with secretName render --set certificates.mode=existing-secret
}

test_hostNetwork_refuses_the_port_of_the_kubelet() {
  fails_with 'belongs to the kubelet' render --set hostNetwork=true
  prints 'hostNetwork: true' render --set hostNetwork=true,port=10260
}

test_the_schema_and_the_webhook_accept_the_same_configuration() {
  local rendered
  rendered=$(render -s templates/configmap.yaml -f <(echo config: && sed 's/^/  /' examples/config.yaml && echo '  workloads: off'))
  prints nvidia-h100-80gb bin/gpu-usher pools --cluster <(echo "$rendered")
}

test_the_alerts_pass_promtool() {
  install_prometheus || { record "LEFT OUT" "alert rules: promtool is not on PATH" && return; }
  promtool check rules charts/gpu-usher/files/alerts.yaml
  promtool test rules e2e/alerts-test.yaml
}

test_the_NetworkPolicy_needs_to_know_where_the_control_plane_is() {
  local peers=(--set-json 'networkPolicy={"enabled": true, "controlPlane": [{"ipBlock": {"cidr": "127.0.0.0/28"}}]}')
  equal "$(render | grep -c NetworkPolicy || true)" 0
  fails_with networkPolicy.controlPlane render --set networkPolicy.enabled=true
  fails_with 'does not apply' render "${peers[@]}" --set hostNetwork=true,port=10260
  prints $'- ports: [{port: https}]\n    from: [{"ipBlock":{"cidr":"127.0.0.0/28"}}]' render "${peers[@]}"
}

failure_policies() { render -s templates/webhooks.yaml "$@" | grep -E '^- name: |^  failurePolicy: ' | xargs | grep -oE '[-a-z]+[.]gpu-usher.io failurePolicy: Fail' | cut -d. -f1 | xargs; }

test_what_is_enforced_fails_closed_unless_the_values_say_otherwise() {
  equal "$(failure_policies || true)" ''
  equal "$(failure_policies -f examples/policy.yaml)" 'place pods claims guards'
  equal "$(failure_policies -f examples/policy.yaml --set config.policy.mode=warn,config.policy.guards=null || true)" ''
  equal "$(failure_policies -f examples/policy.yaml --set webhook.failurePolicy=Ignore || true)" ''
}

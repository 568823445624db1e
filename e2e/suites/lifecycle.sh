# shellcheck shell=bash
# Changing, removing and reinstalling the release.

: "${work:?}"

has_reloaded() { hasten_mounts && equal "$(webhook_metrics | grep -c 'reloads_total{result="success"} 1')" 2; }

test_a_new_configuration_applies_without_a_restart() {
  local before
  before=$(replica_names)
  upgrade_release --set config.mode=warn
  eventually 100 has_reloaded
  eventually 10 prints 'Warning: [NOT_OFFERED]' try_pod lenient 'amd.com/gpu: 1'
  equal "$(replica_names)" "$before"
}

test_a_bad_configuration_fails_the_upgrade_with_its_own_error_and_changes_nothing() {
  local before
  before=$(kubectl get configmap gpu-usher -n gpu-usher -o yaml)
  fails_with 'is not allowed; use key, key=value or key=value:Effect' \
    helm upgrade gpu-usher "$work"/gpu-usher-*.tgz -n gpu-usher --reuse-values --wait --timeout 2m --set 'config.taints.tolerate={a=b:Sometimes}'
  equal "$(kubectl get configmap gpu-usher -n gpu-usher -o yaml)" "$before"
  has_replicas 2
}

# As AKS does to a webhook configuration that lacks the annotation.
edit_selectors_as_AKS() {
  local kind
  for kind in mutating validating; do
    kubectl get "${kind}webhookconfiguration" gpu-usher -o json |
      jq '.webhooks[].namespaceSelector.matchExpressions += [{key: "control-plane", operator: "NotIn", values: ["true"]},
        {key: "kubernetes.azure.com/managedby", operator: "NotIn", values: ["aks"]}]' | kubectl replace --field-manager admissionsenforcer -f -
  done
}

test_an_upgrade_works_after_AKS_has_edited_the_selectors() {
  edit_selectors_as_AKS
  # The selectors as they were installed would now conflict.
  helm get manifest gpu-usher -n gpu-usher | fails_with admissionsenforcer kubectl apply --server-side --field-manager helm --dry-run=server -f -
  upgrade_release --set webhook.annotations.team=gpu --set-json 'networkPolicy={"enabled": true, "controlPlane": [{"ipBlock": {"cidr": "0.0.0.0/0"}}]}'
  contains "$(kubectl get validatingwebhookconfiguration gpu-usher -o 'jsonpath={.metadata.annotations}')" '"admissions.enforcer/disabled":"true"' '"team":"gpu"'
  kubectl get networkpolicy gpu-usher -n gpu-usher
}

uninstall() {
  helm uninstall gpu-usher -n gpu-usher --wait
  eventually 60 has_replicas 0
}

test_uninstall_leaves_nothing_that_blocks_a_pod_and_a_reinstall_keeps_the_CA() {
  local before
  before=$(bundles)
  uninstall
  equal "$(kubectl get mutatingwebhookconfigurations,validatingwebhookconfigurations,clusterroles -o name | grep gpu-usher || true)" ''
  try_pod anything 'nvidia/gpu: 1'
  install_release
  equal "$(bundles)" "$before"
}

test_an_existing_Secret_from_certs_scripts_works() {
  certs-scripts/issue "$work/certs"
  certs-scripts/install "$work/certs"
  upgrade_release --set certificates.mode=existing-secret,certificates.secretName=gpu-usher-tls,certificates.caOverlap=20s,webhook.failurePolicy=Fail
  eventually 30 is_patching
  prints 'Trusted by pods.gpu-usher.io' certs-scripts/inspect
}

has_switched() { hasten_mounts && bundle_is gpu-usher-tls; }

rotate_with_scripts() {
  certs-scripts/rotate "$work/certs" 30
  certs-scripts/rotate --ca "$work/certs"
  eventually 150 has_switched
}

test_rotating_that_Secret_and_its_CA_drops_no_call() {
  without_a_dropped_call rotate_with_scripts
  prints "$(openssl x509 -in "$work/certs/ca.crt" -noout -subject -nameopt RFC2253 | sed 's/^subject=//')" webhook_log
}

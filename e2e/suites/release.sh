# shellcheck shell=bash
# The release as installed with no values.

test_helm_test_passes() { helm test gpu-usher -n gpu-usher --timeout 2m; }

test_the_command_in_the_notes_shows_a_denial() {
  fails_with UNKNOWN_RESOURCE bash -c "$(helm get notes gpu-usher -n gpu-usher | grep -A1 'kubectl run')"
}

may() { kubectl auth can-i --as=system:serviceaccount:gpu-usher:gpu-usher "$@" 2>/dev/null || true; }

test_it_may_write_only_what_is_its_own() {
  equal "$(may patch secret/gpu-usher-ca -n gpu-usher)" yes
  equal "$({
    may get secret/other -n gpu-usher
    may create secrets -n gpu-usher
    may get secret/gpu-usher-ca -n default
    may patch configmap/gpu-usher -n gpu-usher
    may list configmaps -n default
    may patch mutatingwebhookconfiguration/other
    may get pods -n default
    may list pods
    may patch nodes
  } | sort -u)" no
}

test_it_reads_every_source_and_logs_no_trouble() {
  prints '"tls":"BoringSSL"' webhook_log
  equal "$(webhook_metrics | grep ^gpu_usher_inventory_blind_spots | sort -u)" 'gpu_usher_inventory_blind_spots 0.0'
  equal "$(webhook_log | jq -c 'select(.level == "ERROR" and (.cause | contains("no webhook configuration") | not))')" ''
}

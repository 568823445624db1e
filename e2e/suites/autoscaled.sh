# shellcheck shell=bash
# The release on a cluster whose GPU pools have no nodes.

: "${work:?}"

fixtures=src/test/resources/import
p100_in() { echo "nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-p100, topology.kubernetes.io/zone: $1}"; }
in_zone_c_is_patched() { hasten_mounts && prints 'tolerates nvidia.com/gpu' try_pod good 'nvidia.com/gpu: 1' "$(p100_in us-east1-c)"; }

test_an_imported_plan_decides_pods_with_no_GPU_node_in_the_cluster() {
  trap 'add_nodes <(kubectl create --dry-run=client -o json -f examples/cluster.yaml | jq "select(.metadata.name != \"cpu-d\")")' EXIT
  kubectl delete nodes -l cloud.google.com/gke-accelerator
  kubectl delete configmap gpu-usher-pools -n gpu-usher
  fails_with 'nvidia-tesla-p100 is not sold in us-east1-d' bin/gpu-usher import "$fixtures/gke-plan.json" "$fixtures/accelerator-types.json"
  jq '.planned_values.root_module |= (del(.child_modules) | .resources[1].values.node_locations -= ["us-east1-d"])' "$fixtures/gke-plan.json" |
    bin/gpu-usher import - "$fixtures/accelerator-types.json" --values >"$work/pools.yaml"
  upgrade_release -f "$work/pools.yaml"
  eventually 100 always in_zone_c_is_patched
  equal "$(try_pod good 'nvidia.com/gpu: 1' "$(p100_in us-east1-c)" 2>&1 | grep Warning || true)" ''
  fails_with 'Available in: us-east1-b (pool p100, up to 1 per node), us-east1-c' try_pod bad 'nvidia.com/gpu: 1' "$(p100_in us-east1-d)"
  upgrade_release --set-json 'config.pools=[]'
}

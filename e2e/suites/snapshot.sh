# shellcheck shell=bash
# The snapshot command. It runs last, since the autoscaler that it adds is remembered for half an hour.

: "${work:?}"

# Output and exit status are the same live and from the snapshot.
same_from_snapshot() { diff <(plugin "$@" || echo "exit $?") <(plugin "$@" --cluster "$work/snapshot.json" || echo "exit $?"); }

has_unschedulable_pods() { equal "$(kubectl get pods -o json | jq '[.items[].status.conditions[]? | select(.reason == "Unschedulable")] | length')" "$1"; }

test_a_snapshot_gives_the_answers_of_the_live_cluster_and_holds_no_secret() {
  local container='{name: main, image: app, ports: [{containerPort: 80, hostPort: 80}], command: [s3cret], env: [{name: TOKEN, value: s3cret}], resources: {limits: {nvidia.com/gpu: 4}}}'
  trap 'kubectl delete crd rayjobs.ray.io; kubectl delete deployment/served job/swept; kubectl delete configmap cluster-autoscaler-status -n kube-system; kubectl delete -f e2e/dra.yaml; kubectl label node l4-c env-; remove_pods' EXIT
  kubectl label node l4-c env=prod
  custom_resource ray.io RayJob v1 Namespaced
  kubectl apply -f e2e/dra.yaml
  kubectl create configmap cluster-autoscaler-status -n kube-system \
    --from-literal status=$'autoscalerStatus: Running\nnodeGroups: [{name: unseen, health: {nodeCounts: {registered: {total: 0}}, maxSize: 2}}]'
  eventually 20 apply "---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: served}, spec: {replicas: 2, selector: {matchLabels: {a: b}},
  template: {metadata: {labels: {a: b}, annotations: {gpu-usher/accelerator: l4}}, spec: {containers: [$container]}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: swept}, spec: {template: {metadata: {annotations: {gpu-usher/accelerator: l4}},
  spec: {restartPolicy: Never, containers: [$container]}}}}
---
{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: ray}, spec: {entrypoint: s3cret, runtimeEnvYAML: 'TOKEN: s3cret',
  rayClusterSpec: {workerGroupSpecs: [{replicas: 3, template: {spec: {nodeSelector: {cloud.google.com/gke-nodepool: l4}, containers: [$container]}}}]}}}"
  eventually 30 has_unschedulable_pods 2
  prints '"busy"' plugin explain deployment/served -o json
  pod in-prod 'nvidia.com/gpu: 1' 'nodeSelector: {env: prod}' >"$work/in-prod.yaml"
  plugin snapshot --pods >"$work/snapshot.json"
  equal "$(grep -c s3cret "$work/snapshot.json" || true)" 0
  same_from_snapshot check -f examples/pods.yaml -f examples/teams.yaml -o json
  same_from_snapshot check -f "$work/in-prod.yaml"
  same_from_snapshot pools -o json
  same_from_snapshot explain deployment/served
  same_from_snapshot explain rayjob/ray
  equal "$(jq -c '[.items[] | select(.kind | test("Deployment|RayJob")) | .. | .hostPort? // empty | tonumber]' "$work/snapshot.json")" '[80,80]'
  same_from_snapshot explain -A
  same_from_snapshot audit
  same_from_snapshot audit --without-pool l4
  plugin snapshot >"$work/snapshot.json"
  same_from_snapshot check -f examples/pods.yaml -o json
  fails_with 'make it with --pods' plugin explain -A --cluster "$work/snapshot.json"
}

# shellcheck shell=bash
# The commands against a live cluster.

: "${work:?}" "${dir:?}"
plugin() { PATH=$PWD/bin:$PATH kubectl gpu-usher "$@"; }

test_check_and_pools_work_as_a_kubectl_plugin() {
  fails_with '3 denied' plugin check -f examples/pods.yaml
  prints 'dedicated=research:NoSchedule' plugin pools -o wide
}

test_explain_tells_waiting_from_never_and_audit_finds_the_rest() {
  local l4='gpu-usher/accelerator: l4'
  create_pod busy 'nvidia.com/gpu: 4' '' "$l4"
  equal "$(node_of busy)" l4-c
  create_pod queued 'nvidia.com/gpu: 1' '' "$l4"
  prints 'is waiting for a free GPU' plugin explain queued
  prints 0/4 plugin pools --by-zone
  # The webhook leaves kube-system alone.
  pod slipped 'nvidia.com/gpu: 1' | kubectl create -n kube-system -f -
  pod hopeless 'amd.com/gpu: 1' | kubectl create -n kube-system -f -
  create_pod squatter '' 'nodeName: p100-b'
  fails_with 'can never run' plugin explain hopeless -n kube-system
  equal "$({ plugin audit -o json || true; } | jq -r '[.findings[] | .name + ":" + .code] | join(" ")')" 'squatter:GPU_UNUSED hopeless:NOT_OFFERED slipped:UNPATCHED'
  kubectl delete pod -n kube-system slipped hopeless
  remove_pods
}

test_explain_says_so_when_it_may_not_read_a_pod_s_owner() {
  trap 'kubectl delete job wide refused; remove_pods' EXIT
  kubectl create clusterrole pod-reader --verb list --resource pods,events
  kubectl create clusterrolebinding pod-reader --clusterrole pod-reader --user onlooker
  kubectl create clusterrolebinding onlooker --clusterrole gpu-usher-reader --user onlooker
  kubectl config view --raw -o json | jq '.users[0].user.as = "onlooker"' >"$work/onlooker"
  create_pod busy 'nvidia.com/gpu: 4' 'nodeName: l4-c'
  kubectl create -f - <<<"---
    {apiVersion: batch/v1, kind: Job, metadata: {name: wide}, spec: {template: {metadata: {annotations: {gpu-usher/accelerator: l4}},
      spec: {restartPolicy: Never, containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 1}}}]}}}}
---
    {apiVersion: batch/v1, kind: Job, metadata: {name: refused}, spec: {template: {spec: {restartPolicy: Never, priorityClassName: none,
      containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 1}}}]}}}}"
  eventually 30 prints Pending kubectl get pods -l job-name=wide
  eventually 30 prints '"pods-refused"' plugin explain -A -o json
  prints '"/spec/template/metadata/annotations/' plugin explain -A -o json
  contains "$(plugin explain -A -o json --kubeconfig "$work/onlooker" 2>&1)" '"/metadata/annotations/' 'a Job cannot be read' 'missing the right to get jobs.batch'
}

cached_pools() { XDG_CACHE_HOME=$1 bin/gpu-usher pools --cluster examples/cluster.yaml 2>&1; }

test_the_class_cache_changes_nothing_but_the_time() {
  local expected archive
  expected=$(cached_pools /dev/null)
  contains "$expected" research
  equal "$(cached_pools "$work/cache")" "$expected"
  archive=$(ls "$work"/cache/gpu-usher/*)
  _JAVA_OPTIONS=-Xlog:class+load:file=$work/loaded cached_pools "$work/cache" >/dev/null
  grep -q 'io.gpuusher.cli.Main source: shared objects file' "$work/loaded"
  chmod u+w "$archive"
  dd if=/dev/urandom of="$archive" bs=1M seek=2 count=8 conv=notrunc
  equal "$(cached_pools "$work/cache")" "$expected"
  : >"$archive"
  equal "$(cached_pools "$work/cache")" "$expected"
}

test_the_commands_use_an_installed_configuration() {
  helm template gpu-usher charts/gpu-usher -n gpu-usher -s templates/configmap.yaml --set config.inventory=partial | kubectl create -f -
  prints 'There may be other pools' plugin pools
  kubectl delete configmap gpu-usher -n gpu-usher
}

test_the_archive_and_the_packaged_chart_work_outside_the_checkout() {
  local java_home
  java_home=$(dirname "$(dirname "$(readlink -f "$(command -v java)")")")
  mkdir -p "$work/some where/path"
  tar -xzf target/gpu-usher-"$(sed -n 's/^appVersion: //p' charts/gpu-usher/Chart.yaml)".tar.gz -C "$work/some where" --strip-components 1
  cd "$work/some where/path" || return
  ln -s ../bin/kubectl-gpu_usher "$(command -v readlink)" "$(command -v dirname)" "$(command -v kubectl)" .
  prints '[JOB_TOO_LARGE]' env PATH="$PWD" JAVA_HOME="$java_home" ../bin/gpu-usher demo
  prints research env PATH="$PWD" JAVA_HOME="$java_home" kubectl gpu-usher pools
  # shellcheck disable=SC2016 # For the inner shell.
  prints --by-zone bash -c 'source ../completion/gpu-usher.bash; COMP_WORDS=(gpu-usher pools --b) COMP_CWORD=2 COMP_LINE="gpu-usher pools --b"; _complete_gpu-usher; echo "${COMPREPLY[@]}"'
  prints 'kind: MutatingWebhookConfiguration' helm template gpu-usher "$work"/gpu-usher-*.tgz
}

as_editor() { KUBECONFIG=$work/editor "$@"; }

test_someone_with_only_the_edit_role_gets_the_answers_of_the_webhook() {
  local denial
  kubectl create rolebinding editor --clusterrole edit --user limited
  kubectl config view --raw -o json | jq '.users[0].user.token |= "limited-" + .' >"$work/editor"
  eventually 30 as_editor kubectl auth can-i create pods
  pod wrong 'nvidia.com/gpu: 1' 'nodeSelector: {topology.kubernetes.io/zone: us-east1-d}' >"$work/wrong.yaml"
  denial=$({ as_editor plugin check -f "$work/wrong.yaml" -o json 2>/dev/null || true; } | jq -r '.results[0].message')
  contains "$denial" '[NOT_IN_ZONE]' Fix:
  fails_with "$denial" as_editor kubectl create -f "$work/wrong.yaml"
  contains "$(as_editor plugin check -f examples/pods.yaml 2>&1 || true)" 'server-side dry run' 'Patch: tolerates' '4 allowed, 0 warned, 3 denied'
  fails_with 'a dry run takes the right to create pods in the namespace kube-public' as_editor plugin check -f "$work/wrong.yaml" -n kube-public
  fails_with 'missing the right to list nodes at the cluster scope' as_editor plugin pools

  # These get in while the namespace is in audit mode.
  kubectl label namespace default gpu-usher/mode=audit
  eventually 10 kubectl create -f "$work/wrong.yaml"
  create_pod bare 'nvidia.com/gpu: 1'
  deployment stray us-east1-d | kubectl create -f -
  kubectl label namespace default gpu-usher/mode-
  eventually 10 is_patching
  contains "$(as_editor plugin explain wrong 2>&1 || true)" 'can never run' '[NOT_IN_ZONE]'
  contains "$(as_editor plugin explain bare 2>&1 || true)" 'can never run' 'It was not patched'
  fails_with '[NOT_IN_ZONE]' as_editor plugin explain deployment/stray
  kubectl delete deployment stray
  remove_pods

  # Where the webhook is not called, silence is no yes.
  kubectl create rolebinding editor -n kube-system --clusterrole edit --user limited
  fails_with 'does not answer in namespace kube-system' as_editor plugin check -f "$work/wrong.yaml" -n kube-system
}

test_the_readers_of_the_chart_see_the_pools_and_the_configuration() {
  kubectl config view --raw -o json | jq '.users[0].user.as = "reader"' >"$work/reader"
  helm template gpu-usher charts/gpu-usher -n gpu-usher -s templates/rbac.yaml -s templates/configmap.yaml \
    --set-json 'readers=[{"kind": "User", "name": "reader"}]' --set 'config.pools[0].name=declared' --set 'config.pools[0].allocatable.nvidia\.com/gpu=8' | kubectl apply -f -
  contains "$(plugin pools --kubeconfig "$work/reader")" research declared 'No cluster-autoscaler status was found'
  kubectl delete configmap gpu-usher -n gpu-usher
}

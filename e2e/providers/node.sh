# shellcheck shell=bash
# One real node without Docker: containerd, the kubelet and kube-proxy, in private network, mount and PID namespaces. Needs root.

: "${work:?}"
source e2e/lib/image.sh

provider_works() {
  ((EUID == 0)) && unshare --net --mount --pid --fork true 2>/dev/null &&
    apt_install containerd runc containernetworking-plugins iproute2 iptables busybox-static buildah
}

# The namespaces have no route out, so everything is fetched and built first.
provider_run() {
  local status=0
  install_tools kubelet kube-proxy
  install_prometheus || true
  build_images
  if has_release; then
    build_commit "${released:?}"
    build push -q "localhost/gpu-usher-$released" "docker-archive:$work/released.tar:gpu-usher:released"
  fi
  E2E_WORK=$work unshare --net --mount --pid --fork --kill-child --mount-proc e2e/run --inside-node "$1" || status=$?
  find /sys/fs/cgroup/k8s.io /sys/fs/cgroup/*/k8s.io -depth -type d -exec rmdir {} + 2>/dev/null || true
  return "$status"
}

# The kubelet rewrites these settings for the whole machine unless it finds them as it likes, so it is shown private copies.
isolate() {
  local path setting copy
  mount --make-rshared /
  for path in /run /var/log /var/lib /opt; do mount -t tmpfs none "$path"; done
  for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
    copy=$(mktemp -p "${dir:?}")
    echo "${setting#*=}" >"$copy"
    mount --bind "$copy" "/proc/sys/${setting%=*}"
  done
  ip link set lo up
  ip link add br0 type bridge
  # A bridge otherwise takes the address of one of its ports, which changes as pods come and go.
  ip link set br0 address 02:00:0a:f4:00:01 up
  ip addr add 10.244.0.1/24 dev br0
  ip route add 10.96.0.0/16 dev br0
}

start_node() {
  local file
  new_cluster_folder node
  isolate
  start_control_plane 10.244.0.1 --service-cluster-ip-range 10.96.0.0/16 --kubelet-preferred-address-types InternalIP
  start_scheduler
  start_controllers
  for file in e2e/providers/node/*; do sed "s|@DIR@|$dir|g" "$file" >"$dir/$(basename "$file")"; done
  start containerd -c "$dir/containerd.toml"
  eventually 30 ctr version
  for file in "$work"/*.tar; do ctr -n k8s.io images import "$file" >/dev/null; done
  start kubelet --config "$dir/kubelet.yaml" --kubeconfig "$KUBECONFIG" --hostname-override host --node-ip 10.244.0.1
  start kube-proxy --kubeconfig "$KUBECONFIG" --hostname-override host --oom-score-adj 0 --conntrack-max-per-core 0 \
    --conntrack-tcp-timeout-established 0 --conntrack-tcp-timeout-close-wait 0
  eventually 60 kubectl wait --for=condition=Ready node/host --timeout=1s
  kubectl taint node host node.kubernetes.io/not-ready- >/dev/null
}

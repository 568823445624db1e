# shellcheck shell=bash
# Builds the images without Docker or a registry: a base made of this machine's JDK 25, and the Dockerfile over it.

: "${work:?}"

# Nothing goes into the machine's own image store.
build() { buildah --root "$work/images" --runroot "$work/images-run" --storage-driver vfs "$@"; }

build_base_image() {
  local root=$work/base container library
  mkdir -p "$root/opt" "$root/tmp"
  chmod 1777 "$root/tmp"
  "$(jdk25)/bin/jlink" --no-header-files --no-man-pages --output "$root/opt/java" \
    --add-modules java.base,java.logging,java.management,java.naming,java.net.http,java.sql,java.xml,java.desktop,jdk.unsupported
  ldd "$root/opt/java/bin/java" "$root/opt/java/lib/"{server/libjvm,libnet,libnio,libzip,libjimage}.so | grep -o '[[:space:]]/[^ ]*' | sort -u |
    while read -r library; do [[ $library == "$root"/* ]] || cp --parents --dereference "$library" "$root"; done
  container=$(build from scratch)
  build copy -q "$container" "$root" / >/dev/null
  build config --env PATH=/opt/java/bin --env LD_LIBRARY_PATH=/opt/java/lib "$container"
  build commit -q --rm "$container" localhost/java:25 >/dev/null
}

# Writes gpu-usher.tar and pause.tar.
build_images() {
  local container
  build_base_image
  build bud -q --isolation chroot --pull-never --build-arg BASE_IMAGE=localhost/java:25 -t localhost/gpu-usher . >/dev/null
  build push -q localhost/gpu-usher "docker-archive:$work/gpu-usher.tar:gpu-usher:$(sed -n 's/^appVersion: //p' charts/gpu-usher/Chart.yaml)"
  container=$(build from scratch)
  build copy -q "$container" /bin/busybox /busybox >/dev/null
  build config --entrypoint '["/busybox", "sleep", "inf"]' --cmd '' "$container"
  build commit -q --rm "$container" "docker-archive:$work/pause.tar:localhost/pause:1" >/dev/null
}

# Builds another commit in $work/COMMIT, and its image as localhost/gpu-usher-COMMIT. Call build_images first.
build_commit() {
  mkdir "$work/$1"
  git archive "$1" | tar -x -C "$work/$1"
  "$work/$1/bin/gpu-usher" --version >/dev/null
  build bud -q --isolation chroot --pull-never --build-arg BASE_IMAGE=localhost/java:25 -t "localhost/gpu-usher-$1" "$work/$1" >/dev/null
}

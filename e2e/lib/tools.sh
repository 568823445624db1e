# shellcheck shell=bash
# Installs the programs that the tests need: from conda-forge into a cache folder, and from Debian where that takes root anyway.

tools=${GPU_USHER_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/gpu-usher/tools}
PATH=$tools/path:$PATH

die() { echo "$*" >&2; exit 2; }

conda_packages() {
  case $1 in
    kube-*) echo kubernetes-server=1.34.3 ;;
    kubelet) echo kubernetes-node=1.34.3 ;;
    kubectl) echo kubernetes-client=1.34.3 ;;
    helm) echo kubernetes-helm=4.2 ;;
    tofu) echo opentofu terraform-provider-kubernetes=3.1.0 ;;
    *) echo "$1" ;;
  esac
}

conda_install() {
  command -v micromamba >/dev/null || die "Install micromamba, or put these on PATH yourself: $*"
  local verb=create
  [[ ! -d $tools/conda/conda-meta ]] || verb=install
  echo "Installing $* from conda-forge..." >&2
  micromamba "$verb" -y -q -p "$tools/conda" --override-channels -c conda-forge "$@" >&2
}

# Pinned versions are preferred to whatever is on PATH, where micromamba can fetch them.
install_tools() {
  local program missing=() packages=()
  for program; do
    if [[ ! -x $tools/path/$program ]] && { command -v micromamba || ! command -v "$program"; } >/dev/null; then
      missing+=("$program")
      read -ra packages <<<"${packages[*]:-} $(conda_packages "$program")"
    fi
  done
  ((${#missing[@]})) || return 0
  conda_install "${packages[@]}"
  mkdir -p "$tools/path"
  for program in "${missing[@]}"; do ln -sf "$tools/conda/bin/$program" "$tools/path/"; done
}

can_apt() { ((EUID == 0)) && command -v apt-get >/dev/null; }

apt_install() {
  [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed) != "$#" ]] || return 0
  can_apt || return 1
  echo "Installing $* from Debian..." >&2
  apt-get update -qq >&2 && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Only unpacked, since the package would start a server. Later releases of Debian have promtool in a package of its own.
install_prometheus() {
  ! { command -v promtool && command -v prometheus; } >/dev/null || return 0
  command -v apt-get >/dev/null || return 1
  if can_apt; then apt-get update -qq; fi
  mkdir -p "$tools/debian" "$tools/path"
  local package
  for package in prometheus promtool; do
    (cd "$tools/debian" && apt-get download -qq "$package" 2>/dev/null && dpkg -x ./*.deb . && rm ./*.deb) || true
    [[ -x $tools/debian/usr/bin/$package ]] || return 1
    ln -sf "$tools/debian/usr/bin/$package" "$tools/path/"
  done
}

# Prints the home of a JDK 25.
jdk25() {
  local home
  for home in "${JAVA_HOME:-}" /usr/lib/jvm/* "$tools/conda/lib/jvm"; do
    if [[ -x $home/bin/jlink ]] && grep -qs '^JAVA_VERSION="25' "$home/release"; then echo "$home" && return; fi
  done
  conda_install openjdk=25
  echo "$tools/conda/lib/jvm"
}

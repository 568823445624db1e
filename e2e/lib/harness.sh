# shellcheck shell=bash
# Runs scenarios and counts them. Results go to a file, so that stages in other processes add to one total.

: "${work:?}"

# Runs, in order, each function of a suite whose name starts with test_. The name is the description.
run_suite() {
  local file=e2e/suites/$1.sh name log started status
  # shellcheck source=/dev/null
  source "$file"
  wanted "$1" || return 0
  echo "--- $1"
  while read -r name <&3; do
    [[ $1/$name =~ ${E2E_ONLY:-.} ]] || continue
    log=$work/$name.log started=$SECONDS
    set +e
    (set -Eeuo pipefail && trap 'echo "failed at ${BASH_SOURCE[0]}:$LINENO" >&2' ERR && "test_$name") >"$log" 2>&1
    status=$?
    set -e
    if ((status == 0)); then
      record ok "${name//_/ } ($((SECONDS - started)) s)"
      sed -n 's/^note: /         /p' "$log"
    else
      record FAILED "${name//_/ }"
      tail -n 30 "$log" | sed 's/^/    | /'
    fi
  done 3< <(sed -n 's/^test_\([A-Za-z0-9_]*\)() .*/\1/p' "$file")
}

# Whether --only leaves anything of these suites.
wanted() {
  local suite
  for suite; do
    [[ -z $(sed -n "s|^test_\([A-Za-z0-9_]*\)() .*|$suite/\1|p" "e2e/suites/$suite.sh" | grep -E "${E2E_ONLY:-.}" || true) ]] || return 0
  done
  return 1
}

record() { printf '%-8s %s\n' "$1" "$2" | tee -a "$work/results"; }

summarise() {
  local passed failed
  passed=$(grep -c '^ok' "$work/results" || true) failed=$(grep -c '^FAILED' "$work/results" || true)
  echo
  grep -v '^ok' "$work/results" || true
  echo "$passed passed, $failed failed"
  ((passed > 0 && failed == 0))
}

# eventually SECONDS COMMAND...
eventually() {
  local deadline=$((SECONDS + $1)) output
  shift
  until output=$("$@" 2>&1); do
    ((SECONDS < deadline)) || { echo "gave up on: $*"$'\n'"$output" >&2 && return 1; }
    sleep 0.3
  done
}

# Every replica must give the answer, and any may be asked.
always() { for _ in {1..8}; do "$@" || return; done; }

# contains TEXT PART...
contains() {
  local text=$1 part
  for part in "${@:2}"; do
    [[ $text == *"$part"* ]] || { echo "expected '$part' in: ${text:0:2000}" >&2 && return 1; }
  done
}

equal() { [[ $1 == "$2" ]] || { echo "expected '$2', got '$1'" >&2 && return 1; }; }

# prints PART COMMAND...: the command succeeds, and its output has this in it.
prints() {
  local output
  output=$("${@:2}" 2>&1) || { echo "$output" >&2 && return 1; }
  contains "$output" "$1"
}

# fails_with PART COMMAND...
fails_with() {
  local output
  if output=$("${@:2}" 2>&1); then echo "expected a failure, got: ${output:0:500}" >&2 && return 1; fi
  contains "$output" "$1"
}

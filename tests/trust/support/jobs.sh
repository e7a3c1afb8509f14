# shellcheck shell=bash
# Runs the jobs of all stages side by side, and shows the output of those that fail.
# A stage is a script that calls `needs` and then `job`, from the root of the repository.

source scripts/packages.sh
source tests/trust/support/common.sh
source tests/trust/support/skips.sh

work=$(realpath -m "${SIDH_BUILD_DIR:-build}/trust")
parallel=${JOBS:-$(nproc)}
planning=false
started=()
packages=()

# needs PACKAGE...
needs() { packages+=("$@"); }

# job NAME COMMAND...
# The command gets an empty folder, $out, and fails at its first failing step.
job() {
  local name=$stage/$1
  # shellcheck disable=SC2053 # a pattern is meant
  [[ $1 == "$wanted" || $1 == $wanted ]] || return 0
  started+=("$name")
  ! $planning || return 0
  while (($(jobs -pr | wc -l) >= parallel)); do wait -n || true; done
  run_job "$name" "${@:2}" &
}

run_job() {
  local name=$1 out=$work/$1 start=$SECONDS
  rm -rf "$out"
  mkdir -p "$out"
  # Inside `if` or before `||`, bash would ignore -e throughout the command.
  set +e
  (
    set -e
    "${@:2}"
  ) &>"$out/log" </dev/null
  local status=$?
  if ((status == 0)); then
    touch "$out/passed"
    printf 'ok    %4d s  %s\n' $((SECONDS - start)) "$name"
  else
    printf 'FAIL  %4d s  %s\n%s\n' $((SECONDS - start)) "$name" "$(tail -n 100 "$out/log")"
  fi
}

# run_stage STAGE[/JOB]
run_stage() {
  local stage=${1%%/*} wanted='*' before=${#started[@]}
  [[ $1 != */* ]] || wanted=${1#*/}
  # shellcheck source=/dev/null
  source "tests/trust/stages/$stage.sh"
  if ((${#started[@]} == before)); then
    echo "check: there is no job $1" >&2
    exit 2
  fi
}

# plan STAGE[/JOB]...
# Reads the stages and runs nothing, which fills $started and $packages.
plan() {
  local request planning=true
  for request; do run_stage "$request"; done
}

# execute STAGE[/JOB]...
# Every package comes first, since a job may still run when the next stage begins.
execute() {
  local request name failed=0 logs=()
  require_packages "${packages[@]}"
  started=()
  for request; do run_stage "$request"; done
  wait
  for name in "${started[@]}"; do
    logs+=("$work/$name/log")
    [[ -f $work/$name/passed ]] || failed=$((failed + 1))
  done
  list_skips "${logs[@]}"
  echo "$((${#started[@]} - failed)) passed, $failed failed"
  ((failed == 0))
}

# fails_with TEXT COMMAND...
# For the controls, which show that a check can fail, and for the right reason.
fails_with() {
  local output
  if output=$("${@:2}" 2>&1); then
    echo "This should have failed: ${*:2}"
    return 1
  fi
  if [[ $output != *"$1"* ]]; then
    printf '%s\nThis failed without saying "%s": %s\n' "$output" "$1" "${*:2}"
    return 1
  fi
}

# files PATTERN...
# The project's files, whether or not this is a git checkout.
files() {
  local pattern
  for pattern; do
    find benchmarks codegen examples include scripts tests tool -type f -name "$pattern"
  done | sort
}

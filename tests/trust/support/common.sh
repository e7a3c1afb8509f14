# shellcheck shell=bash disable=SC2034,SC2154 # the stages share these variables
# What the stages share. A stage is a script that calls `needs`, and defines the commands of its jobs.

source scripts/packages.sh

work=$(realpath -m "${SIDH_BUILD_DIR:-build}/trust")

packages=()
needs() { packages+=("$@"); }

gcc=g++-12
clang='clang++-19'
clang_packages=(clang-19 lld-19 libclang-rt-19-dev)
common_flags=(
  -std=c++20 -pthread -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wpsabi -Werror
  -Iinclude -Itests -Icodegen -I. '-DSIDH_VECTOR_DIR="tests/vectors"'
)

generator_packages=(meson ninja-build pkg-config libboost-dev libcli11-dev)

# The backend that a program with no macro must choose on this processor.
native_backend=portable
if grep -qw adx /proc/cpuinfo; then native_backend=x86-64-adx; fi
if grep -qw avx512ifma /proc/cpuinfo; then native_backend=x86-64-adx-ifma; fi

# compile COMPILER ARGUMENTS...
compile() { "$1" "${common_flags[@]}" "${@:2}"; }

# build PROGRAM COMPILER FLAGS...
# Turns tests/trust/PROGRAM.cpp into $out/program.
build() { compile "${@:2}" "tests/trust/$1.cpp" -o "$out/program"; }

build_and_run() {
  build "$@"
  "$out/program"
}

# build_with_records PROGRAM COMPILER FLAGS...
# The reader of .rsp files throws, so it keeps its exceptions whatever the flags are.
build_with_records() {
  compile "${@:2}" -O0 -fexceptions -Wno-unused-command-line-argument \
    -c tests/trust/support/records.cpp -o "$out/records.o"
  build "$@" "$out/records.o"
}

# known_answers COMPILER FLAGS...
known_answers() {
  local backend=$native_backend
  [[ " $* " != *' -O0 '* ]] || backend=${backend%-ifma}
  build_with_records known_answers "$@"
  "$out/program" "$backend"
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

# Prints the folder of an environment with tests/trust/requirements.txt.
python_tools() {
  (
    flock 9
    [[ -x $work/python/bin/pip ]] || "$(python_with ensurepip)" -m venv "$work/python"
    "$work/python/bin/pip" install --quiet --requirement tests/trust/requirements.txt
  ) 9>>"$work/python.lock" >&2
  echo "$work/python"
}

# files PATTERN...
# The project's files, whether or not this is a git checkout.
files() {
  local pattern
  for pattern; do
    find benchmarks codegen examples include python scripts tests tool -type f -name "$pattern"
  done | sort
}

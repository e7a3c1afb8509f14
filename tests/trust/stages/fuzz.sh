# shellcheck shell=bash disable=SC2154 # support/common.sh sets the variables
# Hostile bytes: a short seeded run of each fuzzer, and every single flipped bit.

source tests/trust/support/fuzzing.sh
needs "$gcc" "${fuzz_packages[@]}"

# seeded FUZZER INPUTS
# A count of inputs and not a time, so that a slow machine checks as much as a fast one.
seeded() {
  build_fuzzer "$1"
  run_fuzzer "$1" -seed=1 "-runs=$2"
}

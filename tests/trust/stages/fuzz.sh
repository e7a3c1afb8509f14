# shellcheck shell=bash disable=SC2154 # support/*.sh sets the variables
# Hostile bytes: a short seeded run of each fuzzer, and every single flipped bit.

source tests/trust/support/fuzzing.sh
needs "$gcc" "${fuzz_packages[@]}"

# A count of inputs and not a time, so that a slow machine checks as much as a fast one.
declare -A inputs=(
  [decoders]=10000 [decapsulation]=8000 [verifier]=20000 [signature]=400
  [expression]=30000 [text]=30000 [arithmetic]=20000
)

seeded() {
  build_fuzzer "$1"
  run_fuzzer "$1" -seed=1 "-runs=${inputs[$1]}"
}

for fuzzer in "${fuzzers[@]}"; do job "$fuzzer" seeded "$fuzzer"; done
job flipped-bits build_and_run flipped_bits "$gcc" -O1

# shellcheck shell=bash disable=SC2034,SC2154 # the stages share these variables
# Building and running the libFuzzer targets in tests/trust/fuzzers.

fuzzers=(decoders decapsulation verifier signature expression text arithmetic)
fuzz_packages=("${clang_packages[@]}" libboost-dev)

# build_fuzzer NAME
build_fuzzer() {
  local extra=()
  case $1 in
    expression) extra=(codegen/evaluator.cpp codegen/integer.cpp) ;;
    # Comparing every limb and loop counter would take most of the time, and guide nothing.
    *) extra=(-fno-sanitize-coverage=trace-cmp) ;;
  esac
  build "fuzzers/$1" "$clang" -O1 -g1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
    -D_GLIBCXX_ASSERTIONS "${extra[@]}"
}

# run_fuzzer NAME OPTIONS...
# An input that takes ten seconds counts as a hang.
run_fuzzer() {
  local options=(-timeout=10 -max_len=700 -len_control=20 -print_final_stats=1 "-artifact_prefix=$out/")
  if [[ -f tests/trust/fuzzers/$1.dict ]]; then options+=("-dict=tests/trust/fuzzers/$1.dict"); fi
  "$out/program" "${options[@]}" "${@:2}"
}

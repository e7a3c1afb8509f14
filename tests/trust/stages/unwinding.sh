# shellcheck shell=bash disable=SC2154 # support/common.sh sets the variables
# A profiler finds the callers from every instruction of the assembly.

needs "$gcc" "${clang_packages[@]}"

single_steps() {
  build_and_run unwinding "$@"
  fails_with 'the caller is found' "$out/program" control
}

# shellcheck shell=bash disable=SC2154 # support/*.sh sets the variables
# A profiler finds the callers from every instruction of the assembly.

needs "$gcc" "${clang_packages[@]}"

single_steps() {
  build_and_run unwinding "$@"
  fails_with 'the caller is found' "$out/program" control
}

job gcc-O2 single_steps "$gcc" -O2
job clang-O2 single_steps "$clang" -O2

# shellcheck shell=bash disable=SC2154 # support/*.sh sets the variables
# Secrets do not linger, and are never made from a failed random source.

needs "$gcc" "${clang_packages[@]}"

job dead-stack-gcc-O0 build_and_run dead_stack "$gcc" -O0
job dead-stack-gcc-O2-adx build_and_run dead_stack "$gcc" -O2 -DSIDH_FORCE_ADX
job dead-stack-clang-O0-portable build_and_run dead_stack "$clang" -O0 -DSIDH_FORCE_PORTABLE
job dead-stack-clang-O3 build_and_run dead_stack "$clang" -O3
job dead-stack-lanes-gcc-O0 build_and_run dead_stack_lanes "$gcc" -O0
job dead-stack-lanes-clang-O2 build_and_run dead_stack_lanes "$clang" -O2
# Link-time optimisation is the likeliest to drop a wipe as a dead store.
job wiping build_and_run wiping "$clang" -O3 -flto -fuse-ld=lld-19

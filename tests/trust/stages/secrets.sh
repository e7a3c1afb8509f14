# shellcheck shell=bash disable=SC2154 # support/*.sh sets the variables
# Secrets do not linger, and are never made from a failed random source.

needs "$gcc" "${clang_packages[@]}"

# ifma_frames COMPILER
# The dead-stack test reaches the IFMA kernels only on a processor that has them, so this asks the
# compiler. Each frame must fit in half the fixed part of stack_to_burn. p751's twelve limbs
# are the most that they cover. A program with code at -O0 never calls them.
ifma_frames() {
  local level
  for level in -Og -Os -O2; do
    compile "$1" "$level" -fstack-usage -x c++ -c -o "$out/frames.o" - <<'END'
#include <sidh/field/fp2.hpp>
#include <sidh/params/p751.hpp>
using F = sidh::Fp2<sidh::primes::P751>;
F each_kernel(const F& a, const F& b) { return (sidh::detail::lazy(a) + b) * (sidh::detail::lazy(a.square()) - b); }
END
    awk -F '\t' '/IfmaKernels.*multiply_complex/ { found = 1 }
      /IfmaKernels/ && $2 > 4096 { print; deep = 1 }
      END { exit deep || !found }' "$out/frames.su"
  done
}

job dead-stack-gcc-O0 build_and_run dead_stack "$gcc" -O0
job dead-stack-gcc-O2-adx build_and_run dead_stack "$gcc" -O2 -DSIDH_FORCE_ADX
job dead-stack-clang-O0-portable build_and_run dead_stack "$clang" -O0 -DSIDH_FORCE_PORTABLE
job dead-stack-clang-O3 build_and_run dead_stack "$clang" -O3
job dead-stack-lanes-gcc-O0 build_and_run dead_stack_lanes "$gcc" -O0
job dead-stack-lanes-clang-O2 build_and_run dead_stack_lanes "$clang" -O2
# Link-time optimisation is the likeliest to drop a wipe as a dead store.
job wiping build_and_run wiping "$clang" -O3 -flto -fuse-ld=lld-19
job ifma-frames-gcc ifma_frames "$gcc"
job ifma-frames-clang ifma_frames "$clang"

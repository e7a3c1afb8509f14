# shellcheck shell=bash disable=SC2154 # support/common.sh sets the variables
# Secrets do not linger, and are never made from a failed random source.

needs "$gcc" "${clang_packages[@]}"

# ifma_frames COMPILER
# The dead-stack test reaches the IFMA kernels only on a processor that has them, so this asks the
# compiler, for p751. A kernel for one value must fit in a third of the fixed part of stack_to_burn, and one
# for pairs in all of it.
# A file at -O0 has none.
ifma_frames() {
  local level
  for level in -Og -Os -O2; do
    compile "$1" "$level" -fstack-usage -x c++ -c -o "$out/frames.o" - <<'END'
#include <sidh/field/paired_field.hpp>
#include <sidh/params/p751.hpp>
using F = sidh::Fp2<sidh::primes::P751>;
F each_kernel(const F& a, const F& b) { return (sidh::detail::lazy(a) + b) * (sidh::detail::lazy(a.square()) - b); }
using Both = sidh::detail::PairedField<sidh::primes::P751, sidh::detail::Avx512Unit<true>, 2>;
Both in_pairs(const Both& a) { return a * a.square(); }
END
    awk -F '\t' '/IfmaKernels.*multiply_complex/ { found = 1 }
      /whole_products/ { found_pairs = 1 }
      (/IfmaKernels/ && $2 > 4096) || $2 > 12288 { print; deep = 1 }
      END { exit deep || !found || !found_pairs }' "$out/frames.su"
  done
}

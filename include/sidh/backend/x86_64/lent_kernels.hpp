// How the optimised files of a program keep IFMA beside one at -O0.
//
// That file has no vector kernels (core/config.hpp), and the linker may give its copy of a formula to the
// whole program. So an optimised file leaves the addresses of its products here, and the other calls them if
// it can.
#pragma once

#include "../../core/limbs.hpp"
#include "adx.hpp"
#include "cpu.hpp"
#include "ifma.hpp"
#include "ifma_instructions.hpp"

namespace sidh::detail {

struct ComplexProducts {
  void (*multiply)(Limb* out, const Limb* a, const Limb* b);
  void (*square)(Limb* out, const Limb* a);
};

/// Set before main(). Each shared library has its own, since another may be unloaded.
template <class Prime>
[[gnu::visibility("hidden")]] inline const ComplexProducts* lent_products = nullptr;

template <class Prime>
class LendingKernels : public IfmaKernels<Prime, IfmaInstructions, AdxKernels<Prime>> {
  using Ifma = typename LendingKernels::IfmaKernels;

 public:
  static void multiply_complex(Limb* out, const Limb* a, const Limb* b) {
    static_cast<void>(is_lent);  // a file that names it initialises it
    Ifma::multiply_complex(out, a, b);
  }

 private:
  static constexpr ComplexProducts products{Ifma::multiply_complex, Ifma::square_complex};
  [[gnu::visibility("hidden")]] static inline const bool is_lent = (lent_products<Prime> = &products, true);
};

template <class Prime>
class BorrowingKernels : public AdxKernels<Prime> {
 public:
  static void multiply_complex(Limb* out, const Limb* a, const Limb* b) { best().multiply(out, a, b); }
  static void square_complex(Limb* out, const Limb* a) { best().square(out, a); }

 private:
  static const ComplexProducts& best() {
    static constexpr ComplexProducts own{AdxKernels<Prime>::multiply_complex,
                                         AdxKernels<Prime>::square_complex};
    return cpu.avx512_ifma && lent_products<Prime> != nullptr ? *lent_products<Prime> : own;
  }
};

}  // namespace sidh::detail

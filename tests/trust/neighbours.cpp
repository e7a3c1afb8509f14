// A program with the things beside which the library has failed to build or to work. stages/flags.sh adds
// flags.
#include <bit>
#include <cstdint>
#include <sidh/batch.hpp>
#include <sidh/params/p434.hpp>
#include <stdexcept>

#include "support/expect.hpp"
#include "support/seeded_random.hpp"
#include "support/units.hpp"

// Names that assembly is likely to use.
__asm__(R"(
  .irp name, load, store, each, kernel, row, sum, reduce, clear, limb
    .macro \name
      .error "a macro of the program's was expanded"
    .endm
  .endr
  .LEND:
  .LSIZE:
)");

namespace sidh::test {
namespace {

using Set = params::P434;
using Dh = Exchange<Set>;
using F = Fp2<Set::Prime>;

#if defined(__x86_64__)
[[gnu::target("arch=core2"), gnu::noinline]]
#endif
F for_another_processor(F x, const F& y) {
  x += y;
  x -= x * y;
  return (x + y).square() - 2 * -y;
}

bool refuses_cost(double cost) {
  try {
    static_cast<void>(Strategy::optimal(5, cost, 1));
  } catch (const std::invalid_argument&) {
    return true;
  }
  return false;
}

/// From its bits, which no flag can reason about.
double cost_with_bits(std::uint64_t bits) { return std::bit_cast<double>(detail::opaque(bits)); }

}  // namespace
}  // namespace sidh::test

int main() {
  using namespace sidh;
  using namespace sidh::test;
  expect(for_another_processor(F{2}, F{3}) == F{55}, "a function for another processor computes");
  expect(refuses_cost(cost_with_bits(0x7FF0ULL << 48)), "an infinite cost is refused");
  expect(refuses_cost(cost_with_bits(0x7FF8ULL << 48)), "a cost that is no number is refused");
  expect(!refuses_cost(2), "a finite cost is taken");

  SeededRandom random;
  const auto secrets =
      several(8, [&] { return detail::SecretSampler<Set, Party::alice>::from_source(random); });
  expect(Batch<Set>::public_keys(secrets).back() == Dh::public_key(secrets.back()),
         "the vector kernels work");
}

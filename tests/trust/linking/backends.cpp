// What a program chooses to run on, as seen from one of two parts that are optimised differently.
#include <sidh/batch.hpp>
#include <sidh/params/p434.hpp>
#include <sidh/surface.hpp>
#include <string>

#include "../support/expect.hpp"
#include "parts.hpp"

#if !defined(PART)
#define PART first_part
#endif

namespace {

/// Where the file at -O0 has IFMA lent to it, its products must go there.
void check_products() {
  using Prime = sidh::primes::P434;
  const sidh::Fp2<Prime> x{3, 1};
  sidh::test::expect(x * x == x.square(), "the products are right");
#if !defined(__OPTIMIZE__)
  using namespace sidh::detail;
  static const ComplexProducts* const lent = lent_products<Prime>;
  static int calls = 0;
  sidh::test::expect(lent != nullptr, "the optimised file lends its kernels");
  static const ComplexProducts counted{lent->multiply, [](Limb* out, const Limb* a) {
                                         ++calls;
                                         lent->square(out, a);
                                       }};
  lent_products<Prime> = &counted;
  auto square = x;
  KernelsOf<Prime, AdxBackend>::square_complex(square.raw({}).data(), x.raw({}).data());
  sidh::test::expect(square == x * x && calls == (cpu.avx512_ifma ? 1 : 0), "this file borrows them");
#endif
}

}  // namespace

std::vector<std::uint8_t> PART() {
  check_products();
  std::string names{sidh::backend_name()};
  names.append(" ").append(sidh::backend_name<sidh::primes::P434>());
  names.append(" ").append(sidh::Batch<sidh::params::P434>::backend_name());
  names.append(" ").append(
      sidh::detail::best_walker(std::type_identity<sidh::Fp2<sidh::primes::P434>>{}).unit);
  return {names.begin(), names.end()};
}

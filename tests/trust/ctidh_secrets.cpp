// CTIDH and the blocks on secret scalars leave no secret on the stack, and no piece of one on the heap.
#include <sidh/ctidh.hpp>
#include <sidh/params/ctidh_2048.hpp>
#include <sidh/params/ctidh_511.hpp>
#include <sidh/params/p434.hpp>
#include <sidh/sidh.hpp>

#include "support/backends.hpp"
#include "support/freed_pieces.hpp"
#include "support/residue.hpp"
#include "support/skipped.hpp"

namespace sidh::test {
namespace {

constexpr std::size_t limit = std::size_t{240} << 10;

template <class Set>
void check_scheme(ResidueReport& report) {
  using Scheme = Ctidh<Set>;
  const auto secret_key = [](auto& random) { return Scheme::generate(random).secret_key; };
  const auto peer = Scheme::generate(SeededRandom{9}).public_key;
  report.check(
      "generate", limit, no_input, [](int, auto& random) { return Scheme::generate(random); },
      [](int, auto& keys) { return copy_of(keys.public_key.bytes()); });
  report.check(
      "from_bytes", limit, secret_key,
      [](auto& key, auto&) { return Scheme::SecretKey::from_bytes(key.bytes()); }, nothing_public);
  report.check(
      "agree", limit, secret_key, [&](auto& key, auto& random) { return Scheme::agree(key, peer, random); },
      nothing_public);

  // AVX2's elements are the largest, so its frames bound those of IFMA on a processor that lacks it.
  if constexpr (SIDH_DETAIL_VECTORS != 0) {
    using Lanes = detail::PairedField<typename Set::Prime, detail::Avx2Unit>;
    const auto on_lanes = [&](auto& key, SeededRandom& random) {
      return Scheme::template agree<SeededRandom&, detail::ctidh::Action<Set, Lanes>::act>(key, peer,
                                                                                           unchecked, random);
    };
    if (present_or_skipped("avx2", detail::Avx2Unit::is_available()))
      report.check("agree on AVX2", limit, secret_key, on_lanes, nothing_public);
  }
}

template <class F>
void check_blocks(ResidueReport& report) {
  const Factored order{{2, 216}, {3, 9}};
  const auto curve = *Curve<F>::from_coefficient(F{6});
  const auto basis = *torsion_basis_vartime(curve, order);
  const F root = *weil_pairing(curve, basis, order);
  const auto unit = [&](auto& random) { return SecretScalar::random_unit(order, random); };
  const auto matrix = [&](auto& random) {
    return SecretMatrix{unit(random), unit(random), unit(random), unit(random)};
  };

  report.check(
      "random_unit", limit, no_input, [&](int, auto& random) { return unit(random); }, nothing_public);
  report.check(
      "arithmetic", limit, unit, [](auto& x, auto&) { return *x.inverse() * x - x; }, nothing_public);
  report.check(
      "change_basis", limit, matrix, [&](auto& m, auto&) { return change_basis(curve, basis, m); },
      nothing_public);
  report.check(
      "weil_pairing", limit, [&](auto& random) { return *change_basis(curve, basis, matrix(random)); },
      [&](auto& image, auto&) { return weil_pairing(curve, image, order); }, nothing_public);
  report.check(
      "discrete_log", limit, [&](auto& random) { return root.pow(unit(random)); },
      [&](auto& value, auto&) { return discrete_log(root, value, order); }, nothing_public);

  const SecretScalar k = SecretScalar::random(order, SeededRandom{});
  const auto bytes = k.to_bytes();
  watched = bytes;
  pieces_freed = 0;
  const SecretScalar zero = k - SecretScalar::random(order, SeededRandom{});
  static_cast<void>(
      change_basis(curve, basis, {k, zero, zero, *discrete_log(root, root.pow(k), order) + zero}));
  expect(pieces_freed == 0, "a scalar's copies on the heap are wiped");
  static_cast<void>(Natural{watched});
  expect(pieces_freed > 0, "a Natural, which is not wiped, is noticed");
  watched = {};
}

void check_heap() {
  using Scheme = Ctidh<params::Ctidh511>;
  const auto keys = Scheme::generate(SeededRandom{});
  watched = keys.secret_key.bytes();
  pieces_freed = 0;
  static_cast<void>(Scheme::agree(Scheme::generate(SeededRandom{}).secret_key, keys.public_key));
  expect(pieces_freed == 0, "the exponents on the heap are wiped");
  static_cast<void>(Natural{watched});
  expect(pieces_freed > 0, "a Natural, which is not wiped, is noticed");
  watched = {};
}

}  // namespace
}  // namespace sidh::test

int main() {
  using namespace sidh::test;
  ResidueReport report;
  check_scheme<sidh::params::Ctidh511>(report);
  check_scheme<sidh::params::Ctidh2048>(report);
  check_blocks<sidh::Fp2<sidh::primes::P434>>(report);
  check_blocks<sidh::Fp2<PrimeOn<sidh::primes::P434, TwinBackend>>>(report);
  report.finish();
  check_heap();
}

// Searches for points, on a prime where small elements are squares and so do not pass for random.
#include <cstddef>

#include <sidh/params/p431.hpp>
#include <sidh/sidh.hpp>

#include "smooth513.hpp"
#include "support/catch.hpp"
#include "support/curves.hpp"
#include "support/outcome.hpp"

namespace sidh::test::search_test {
namespace {

using SmoothField = Fp2<primes::Smooth513>;

Curve<SmoothField> smooth_curve(int a) { return *Curve<SmoothField>::from_coefficient(SmoothField{a}); }

}  // namespace

TEST_CASE("Bases are found where small candidates are squares", "[curve]") {
  for (int k = 0; k < 192; ++k) REQUIRE(SmoothField{k % 16, 1 + k / 16}.is_square_vartime());
  for (const int a : {0, 6}) {
    const auto curve = smooth_curve(a);
    CAPTURE(a);
    CHECK(spans(curve, *torsion_basis_vartime<2>(curve, 3), 2, 3));
    CHECK(spans(curve, *torsion_basis_vartime<3>(curve, 2), 3, 2));
    CHECK(spans(curve, *torsion_basis_vartime<389>(curve, 1), 389, 1));
    CHECK(spans(curve, *entangled_basis_vartime(curve, 3), 2, 3));
    CHECK(spans(curve, *torsion_basis_vartime(curve, Factored{{2, 3}, {389, 1}}), 2, 3, 389));
  }
}

TEST_CASE("The supersingularity test does not mind small squares", "[curve]") {
  for (int a = -8; a <= 8; ++a) {
    CAPTURE(a);
    if (a * a != 4) CHECK(is_supersingular(smooth_curve(a), SeededRandom{}) == (a % 6 == 0));
  }
}

// Users have stored coordinates in these bases. The digest is of those that version 1.0.0 gives.
TEST_CASE("Each basis stays what it was", "[curve]") {
  Bytes all;
  const auto add = [&](const auto& basis) {
    all = joined({all, basis->p.to_bytes(), basis->q.to_bytes(), basis->difference.to_bytes()});
  };
  for (const auto& curve : toy_curves()) {
    for (std::size_t e = 1; e <= 4; ++e) add(torsion_basis_vartime<2>(curve, e));
    for (std::size_t e = 1; e <= 3; ++e) add(torsion_basis_vartime<3>(curve, e));
    add(torsion_basis_vartime<5>(curve, 1));
    add(torsion_basis_vartime<43>(curve, 1));
  }
  add(torsion_basis_vartime<2>(generic_curve(), 63));
  add(torsion_basis_vartime<3>(generic_curve(), 41));
  add(torsion_basis_vartime<2>(smooth_curve(6), 3));
  add(torsion_basis_vartime<3>(smooth_curve(0), 2));
  Bytes digest(16);
  shake256(digest, {all});
  CHECK(to_hex(digest) == "900A3DDD53B0D3128E0E02D13DF69A16");
}

TEST_CASE("Each entangled basis, and each of composite order, stays what it was", "[curve]") {
  Bytes all;
  for (const auto& curve : toy_curves()) {
    for (const auto& basis :
         {entangled_basis_vartime(curve, 4), torsion_basis_vartime(curve, {{2, 2}, {3, 2}})})
      all = joined({all, basis->p.to_bytes(), basis->q.to_bytes(), basis->difference.to_bytes()});
  }
  Bytes digest(16);
  shake256(digest, {all});
  CHECK(to_hex(digest) == "F428074CC80F42091A7B9A073C936746");
}

}  // namespace sidh::test::search_test

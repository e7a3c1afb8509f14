// Every kernel on every product of two supersingular curves, over two tiny fields.
#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <unordered_set>
#include <vector>

#include <sidh/surface.hpp>

#include "seventeen.hpp"
#include "support/catch.hpp"
#include "support/curves.hpp"
#include "support/marks.hpp"
#include "support/outcome.hpp"
#include "support/primes.hpp"
#include "surface/kani_oracle.hpp"

namespace sidh::test::toy_test {
namespace {

/// A point of the product's torsion, by its coordinates in the two bases.
using Vector = std::array<unsigned, 4>;

Vector combined(unsigned m, const Vector& u, unsigned n, const Vector& v) {
  return {m * u[0] + n * v[0], m * u[1] + n * v[1], m * u[2] + n * v[2], m * u[3] + n * v[3]};
}

/// Generators of each subgroup (Z/n)^2 of (Z/n)^4, in reduced echelon form.
std::vector<std::array<Vector, 2>> subgroups(unsigned n) {
  std::vector<std::array<Vector, 2>> all;
  for (const auto [i, j, k, l] : {Vector{0, 1, 2, 3}, Vector{0, 2, 1, 3}, Vector{0, 3, 1, 2},
                                  Vector{1, 2, 0, 3}, Vector{1, 3, 0, 2}, Vector{2, 3, 0, 1}}) {
    for (unsigned free = 0; free < n * n * n * n; ++free) {
      Vector u{};
      Vector v{};
      u[i] = v[j] = 1;
      u[k] = free % n;
      u[l] = free / n % n;
      v[k] = free / n / n % n;
      v[l] = free / n / n / n;
      const auto is_first_odd = [](const Vector& row, unsigned pivot) {
        return std::all_of(row.begin(), row.begin() + pivot, [](unsigned x) { return x % 2 == 0; });
      };
      if (is_first_odd(u, i) && is_first_odd(v, j)) all.push_back({u, v});
    }
  }
  return all;
}

/// A curve with all its points of order 2^twos, and their translates by one random point.
template <class F>
struct ToyCurve {
  ToyCurve(const Curve<F>& curve, std::size_t twos, SeededRandom& random)
      : group{*FullCurve<F>::twisted(curve, F{1, 1}.square())}, order{1U << twos} {
    const Basis<F> basis = *torsion_basis_vartime<2>(curve, twos);
    const FullPoint<F> p = *group.lift(basis.p);
    const FullPoint<F> q = group.partner(p, basis);
    pairing = *weil_pairing_vartime<2>(group, p, q, twos);
    for (const FullPoint<F>& offset : {FullPoint<F>::identity(), random_point(group, random)}) {
      for (unsigned k = 0; k < order * order; ++k) {
        points.push_back(
            group.add(offset, group.add(group.multiply(p, k / order), group.multiply(q, k % order))));
      }
    }
  }

  [[nodiscard]] std::size_t place(unsigned m, unsigned n) const { return m % order * order + n % order; }

  FullCurve<F> group;
  unsigned order;
  F pairing;
  std::vector<FullPoint<F>> points;
  std::vector<KnownIsogeny<F>> isogenies;
};

using Tally = std::map<std::string, unsigned>;

template <class F>
class ToyProduct {
 public:
  ToyProduct(const ToyCurve<F>& first, const ToyCurve<F>& second, std::size_t longest)
      : first_{&first}, second_{&second}, domain_{first.group, second.group} {
    for (std::size_t e = 1; e <= longest; ++e)
      oracles_.emplace_back(first.isogenies, second.isogenies, 1U << e);
    for (F power = F::one(); power != second.pairing; power *= first.pairing) ++pairing_ratio_;
  }

  void check_every_kernel(std::size_t e, bool only_isotropic, Tally& tally) {
    const unsigned n = 1U << e;
    const unsigned cofactor = first_->order / n;
    for (const auto& [row1, row2] : subgroups(n)) {
      // Any generators of the subgroup, and any points above them.
      const Vector mixed = combined(draw() | 1U, row1, draw(), row2);
      Vector u = combined(1, mixed, n, drawn_vector());
      Vector v = combined(1, combined(draw(), mixed, draw() | 1U, row2), n, drawn_vector());
      if (draw() % 2 == 0) std::swap(u, v);
      const unsigned logarithm = u[0] * v[1] - u[1] * v[0] + pairing_ratio_ * (u[2] * v[3] - u[3] * v[2]);
      const bool is_isotropic = logarithm % n == 0;
      if (only_isotropic && !is_isotropic) continue;

      const Vector t1 = combined(cofactor, u, 0, v);
      const Vector t2 = combined(0, u, cofactor, v);
      choose_probes(t1, t2);
      const auto image = product_chain(domain_, point(t1), point(t2), e, probes_);
      ++tally[verdict(image)];
      if (is_isotropic) {
        check_isotropic(image, t1, t2, e, tally);
      } else if (verdict(image) != "not_isotropic") {
        FAIL("a kernel that is not isotropic gave " << verdict(image));
      }
      if (cofactor >= 4)
        check_from_above(image, combined(cofactor / 4, u, 0, v), combined(0, u, cofactor / 4, v), e);
    }
  }

 private:
  unsigned draw() { return static_cast<unsigned>(random_.word()); }
  Vector drawn_vector() { return {draw(), draw(), draw(), draw()}; }

  [[nodiscard]] Places places(const Vector& t) const {
    return {first_->place(t[0], t[1]), second_->place(t[2], t[3])};
  }

  [[nodiscard]] ProductPoint<F> point(const Vector& t) const {
    return {first_->points[places(t)[0]], second_->points[places(t)[1]]};
  }

  /// Each probe is a point of one curve, of even order or a translate, plus a point of the kernel.
  void choose_probes(const Vector& t1, const Vector& t2) {
    probes_.clear();
    for (std::size_t k = 0; k < 4; ++k) {
      const std::size_t translated = k / 2 * first_->points.size() / 2;
      Vector lone = drawn_vector();
      lone[2 - 2 * (k % 2)] = lone[3 - 2 * (k % 2)] = 0;
      Places sum = places(combined(1, lone, 1, combined(draw(), t1, draw(), t2)));
      sum[k % 2] += translated;
      lone_places_[k] = places(lone)[k % 2] + translated;
      probes_.push_back({first_->points[sum[0]], second_->points[sum[1]]});
    }
  }

  void check_isotropic(const Result<ProductImage<F>>& image, const Vector& t1, const Vector& t2,
                       std::size_t e, Tally& tally) const {
    const auto components = [&](std::size_t steps) {
      const unsigned k = 1U << (e - steps);
      return oracles_[steps - 1].components(
          {places(combined(k, t1, 0, t2)), places(combined(0, t1, k, t2)), places(combined(k, t1, k, t2))});
    };
    const unsigned cofactor = first_->order >> e;
    bool is_early = (t1[0] / cofactor * (t2[1] / cofactor) + t1[1] / cofactor * (t2[0] / cofactor)) % 2 == 0;
    for (std::size_t steps = 1; steps < e; ++steps) is_early = is_early || !components(steps).empty();
    if (is_early) ++tally["after a product: " + verdict(image)];

    const auto found = components(e);
    REQUIRE(verdict(image) == (found.empty() ? "not_split" : "ok"));
    REQUIRE(verdict(jacobian_chain(domain_, point(t1), point(t2), e)) ==
            (found.empty() ? "ok" : "not_jacobian"));
    bool agrees = !image;
    for (const auto& one : found) {
      for (const auto& other : found) {
        agrees = agrees || (one.f->degree == other.g->degree && factor(*image, 0) == expected_factor(one) &&
                            factor(*image, 1) == expected_factor(other));
      }
    }
    REQUIRE(agrees);
  }

  void check_from_above(const Result<ProductImage<F>>& expected, const Vector& u1, const Vector& u2,
                        std::size_t e) {
    probes_.insert(probes_.end(), {point(u1), point(u2)});
    auto image = product_chain_from_above(domain_, point(u1), point(u2), e, probes_);
    if (verdict(image) != verdict(expected))
      FAIL(verdict(image) << " from above, and not " << verdict(expected));
    if (!image) return;
    REQUIRE(std::ranges::equal(image->generators, std::span{image->points}.last(2)));
    image->points.resize(4, image->points[0]);
    const std::array factors{factor(*image, 0), factor(*image, 1)};
    REQUIRE(std::ranges::is_permutation(factors, std::array{factor(*expected, 0), factor(*expected, 1)}));
  }

  static std::string factor(const ProductImage<F>& image, std::size_t k) {
    std::string text = image.curves[k].j_invariant().to_string();
    for (const auto& p : image.points) text += " " + mark_of(image.curves[k], p[k]);
    return text;
  }

  [[nodiscard]] std::string expected_factor(const typename KaniOracle<F>::Component& component) const {
    const Curve<F>& curve = component.f->codomain;
    std::string text = curve.j_invariant().to_string();
    for (std::size_t k = 0; k < 4; ++k)
      text += " " + mark_of(curve, (k % 2 == 0 ? component.f : component.g)->images[lone_places_[k]]);
    return text;
  }

  const ToyCurve<F>* first_;
  const ToyCurve<F>* second_;
  Product<F> domain_;
  unsigned pairing_ratio_ = 0;
  std::vector<KaniOracle<F>> oracles_;
  SeededRandom random_;
  std::vector<ProductPoint<F>> probes_;
  std::array<std::size_t, 4> lone_places_{};
};

/// The curves have points of order 2^twos, and the oracle needs the primes below 2^longest in p^2 - 1.
template <class Prime>
void check_every_product(std::size_t twos, std::size_t longest) {
  using F = Fp2<Prime>;
  SeededRandom random;
  const auto models = supersingular_curves<Prime>();
  const IsogenyLister<F> lister{models};
  std::unordered_set<F> seen;
  std::vector<ToyCurve<F>> curves;
  for (const Curve<F>& model : models) {
    if (!seen.insert(model.j_invariant()).second) continue;
    ToyCurve<F>& curve = curves.emplace_back(model, twos, random);
    std::vector<Point<F>> abscissas;
    abscissas.reserve(curve.points.size());
    for (const FullPoint<F>& point : curve.points) abscissas.push_back(point.kummer());
    curve.isogenies = lister.up_to(1U << longest, model, abscissas);
  }

  for (std::size_t e = 1; e <= longest; ++e) {
    Tally tally;
    for (std::size_t i = 0; i < curves.size(); ++i) {
      for (std::size_t j = 0; j <= i; ++j) {
        CAPTURE(e, i, j);
        // Of three steps, the kernels that are not isotropic are too many to try on more than three products.
        ToyProduct<F>{curves[i], curves[j], longest}.check_every_kernel(e, e == 3 && i > 1, tally);
      }
    }
    // A product has 15 8^(e - 1) isotropic kernels among 35 16^(e - 1).
    const std::size_t products = curves.size() * (curves.size() + 1) / 2;
    const unsigned isotropic = 15U << 3 * (e - 1);
    CHECK(tally["ok"] + tally["not_split"] == products * isotropic);
    CHECK(tally["not_isotropic"] == (e == 3 ? 3 : products) * ((35U << 4 * (e - 1)) - isotropic));
    CHECK(std::min({tally["ok"], tally["not_split"], tally["after a product: ok"]}) > 0);
    CHECK((tally["after a product: not_split"] > 0) == (e > 1));
  }
}

}  // namespace

TEST_CASE("Every kernel of up to three steps over F_71^2 gets the oracle's verdict and value", "[surface]") {
  check_every_product<TwoAdic<9, 3>>(3, 3);
}

TEST_CASE("So does each of up to two steps over F_17^2, from any points above, where i^2 is not -1",
          "[surface]") {
  check_every_product<primes::Seventeen>(4, 2);
}

}  // namespace sidh::test::toy_test

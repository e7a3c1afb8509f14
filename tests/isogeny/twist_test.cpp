// Over Fp, a quotient is told from its twist. The oracle is the number of points, which isogenies keep.
#include <array>
#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <sidh/surface.hpp>

#include "fermat257.hpp"
#include "support/catch.hpp"
#include "support/curves.hpp"
#include "support/outcome.hpp"

namespace sidh::test::twist_test {
namespace {

/// Every Montgomery curve over a small Fp.
template <class Prime>
class SmallCurves {
 public:
  using F = Fp<Prime>;
  static constexpr int p = static_cast<int>(Prime::modulus[0]);

  SmallCurves() {
    for (int y = 1; y < p; ++y) is_square_.at(static_cast<std::size_t>(y * y % p)) = true;
    for (int a = 0; a < p; ++a) {
      for (int x = 0; x < p; ++x) traces_.at(static_cast<std::size_t>(a)) -= character(a, x);
      if (const auto curve = Curve<F>::from_coefficient(F{a}))
        kinds_.insert({value(curve->j_invariant()), trace(*curve)});
    }
  }

  static int value(const F& x) { return static_cast<int>(x.to_words()[0]); }

  /// 1 if y is in Fp, -1 if it is not, and 0 if it is zero or the point is the identity.
  [[nodiscard]] int character(const Curve<F>& curve, const Point<F>& point) const {
    const auto x = point.abscissa();
    return x ? character(value(curve.coefficient()), value(*x)) : 0;
  }

  [[nodiscard]] int trace(const Curve<F>& curve) const {
    return traces_.at(static_cast<std::size_t>(value(curve.coefficient())));
  }

  /// Whether a curve with B = 1 has this j and this trace.
  [[nodiscard]] bool has_model(const F& j, int trace) const { return kinds_.contains({value(j), trace}); }

 private:
  [[nodiscard]] int character(int a, int x) const {
    const int cubic = ((x + a) * x + 1) % p * x % p;
    if (cubic == 0) return 0;
    return is_square_.at(static_cast<std::size_t>(cubic)) ? 1 : -1;
  }

  std::array<bool, Prime::modulus[0]> is_square_{};
  std::array<int, Prime::modulus[0]> traces_{};
  std::set<std::pair<int, int>> kinds_;
};

template <class Prime>
class EvenDegrees : SmallCurves<Prime> {
  using F = Fp<Prime>;
  using Points = std::array<Point<F>, 4>;

 public:
  /// On each curve, one kernel of each even order that is 2^e or 3 * 2^e, on the curve and on its twist.
  std::map<std::string, int> check_all(int stride) {
    for (int a = 0; a < this->p; a += stride) {
      const auto curve = Curve<F>::from_coefficient(F{a});
      if (!curve) continue;
      std::set<std::array<int, 3>> seen;
      for (int x = 0; x < this->p; ++x) {
        const Point<F> kernel{F{x}};
        const int threes = times_power(*curve, kernel, 2, 8).is_identity().reveal() ? 0 : 1;
        Point<F> bottom = threes == 0 ? kernel : curve->tripled(kernel);
        std::size_t e = 1;
        for (; e < 8 && !curve->doubled(bottom).is_identity().reveal(); ++e) bottom = curve->doubled(bottom);
        if (!has_order(*curve, bottom, 2, 1)) continue;
        const int kind = 2 * static_cast<int>(e) + threes;
        if (!seen.insert({kind, this->value(*bottom.abscissa()), this->character(*curve, kernel)}).second)
          continue;
        CAPTURE(a, x, e, threes);
        check(*curve, kernel, e, threes);
      }
    }
    return verdicts_;
  }

 private:
  void check(const Curve<F>& curve, const Point<F>& kernel, std::size_t e, int threes) {
    const Factored degree{{2, e}, {3, threes}};
    Points images = probes_;
    const auto codomain = isogeny_chain(curve, kernel, degree, images);
    ++verdicts_[verdict(codomain)];
    if (threes == 0) check_other_forms(curve, kernel, e, codomain, images);
    if (!codomain) {
      // Over Fp2 the quotient always has a model, which gives its j.
      using G = Fp2<Prime>;
      const F j =
          isogeny_chain(*Curve<G>::from_coefficient(G{curve.coefficient()}), Point<G>{G{kernel.x}}, degree)
              ->j_invariant()
              .real();
      REQUIRE(verdict(codomain) == "not_square");
      // With the trace 0, a curve and its twist look alike here.
      REQUIRE((!this->has_model(j, this->trace(curve)) || this->trace(curve) == 0));
      REQUIRE(images == probes_);
      return;
    }
    REQUIRE(this->trace(*codomain) == this->trace(curve));
    for (std::size_t k = 0; k < images.size(); ++k)
      REQUIRE(this->character(*codomain, images[k]) * this->character(curve, probes_[k]) >= 0);

    const FullCurve<F> group{curve};
    std::array full{random_point(group, random_)};
    const auto image = *isogeny_chain(group, kernel, degree, full);
    REQUIRE((image.kummer() == *codomain && image.b() == F::one() && image.contains(full[0])));
  }

  void check_other_forms(const Curve<F>& curve, const Point<F>& kernel, std::size_t e,
                         const Result<Curve<F>>& codomain, const Points& images) {
    const auto agrees = [&](const Result<Curve<F>>& other, const Points& points) {
      return points == images && (codomain ? other && *other == *codomain : verdict(other) == "not_square");
    };
    Points points = probes_;
    REQUIRE(agrees(isogeny_chain<2>(curve, kernel, e, points), points));

    points = probes_;
    std::vector<int> traces;
    const auto observed = isogeny_chain<2>(
        curve, kernel, e, points, [&](const Curve<F>& step) { traces.push_back(this->trace(step)); });
    REQUIRE(traces == std::vector(observed ? e : traces.size(), this->trace(curve)));
    REQUIRE((observed ? agrees(observed, points) : verdict(observed) == "not_square" && points == probes_));

    if (e == 2) {
      const auto step = Isogeny<4, F>::from_kernel(curve, kernel);
      REQUIRE(verdict(step) == verdict(codomain));
      if (step) REQUIRE((step->codomain() == *codomain && (*step)(probes_[0]) == images[0]));
    }
  }

  SeededRandom random_;
  Points probes_{{{F{2}}, {F{3}}, {F{5}}, {F{11}}}};
  std::map<std::string, int> verdicts_;
};

}  // namespace

TEST_CASE("Over Fp, these kernels of even order lead to the quotient and not to its twist", "[isogeny]") {
  using F = Toy::Base;
  const auto curve = *Curve<F>::from_coefficient(F{6});
  for (const auto& [x, degree, twist] :
       {std::tuple{52, "2", 392}, {1, "4", 6}, {47, "6", 115}, {4, "8", 93}, {38, "12", 130}}) {
    CAPTURE(x);
    CHECK(isogeny_chain(curve, Point<F>{F{x}}, *Factored::parse(degree))->coefficient() == -F{twist});
  }
}

TEST_CASE("Over Fp, an isogeny of even degree keeps y in Fp, or says that no model can", "[isogeny]") {
  for (const auto& verdicts :
       {EvenDegrees<primes::P431>{}.check_all(6), EvenDegrees<primes::Fermat257>{}.check_all(3)}) {
    CHECK(verdicts.at("ok") > 200);
    CHECK(verdicts.at("not_square") > 5);
  }
}

TEST_CASE("Over Fp, full points follow a quotient that has no model with B = 1", "[isogeny]") {
  using F = Fp<primes::Fermat257>;
  SeededRandom random;
  int found = 0;
  for (int a = 3; a < 40; ++a) {
    const FullCurve<F> group{*Curve<F>::from_coefficient(F{a})};
    if (isogeny_chain<2>(group.kummer(), Point<F>{F{1}}, 2)) continue;
    std::array points{random_point(group, random)};
    const auto image = *isogeny_chain<2>(group, Point<F>{F{1}}, 2, points);
    CHECK((image.contains(points[0]) && !image.b().is_square_vartime()));
    ++found;
  }
  CHECK(found > 0);
}

TEST_CASE("Over Fp, a chain between products ends on no twist", "[surface]") {
  using F = Fp<primes::Fermat257>;
  const SmallCurves<primes::Fermat257> small;
  std::map<std::string, int> verdicts;
  for (int a = 3; a < 255; ++a) {
    const auto curve = *Curve<F>::from_coefficient(F{a});
    if ((258 - small.trace(curve)) % 48 != 0) continue;
    const FullCurve<F> group{curve};
    std::vector<FullPoint<F>> fours;
    Point<F> three;
    for (int x = 1; x < 257; ++x) {
      if (has_order(curve, Point<F>{F{x}}, 3, 1)) three = {F{x}};
      if (has_order(curve, Point<F>{F{x}}, 2, 2) && group.lift(F{x})) fours.push_back(*group.lift(F{x}));
    }
    for (const FullPoint<F>& q : fours) {  // 1 + 3 = 2^2
      std::array mapped{fours[0], q};
      const auto second = *isogeny_chain<3>(group, three, 1, mapped);
      const auto image = product_chain<F>({group, second}, {fours[0], mapped[0]}, {q, mapped[1]}, 2);
      ++verdicts[verdict(image)];
      for (std::size_t k = 0; image && k < 2; ++k)
        CHECK(small.trace(image->curves.at(k)) == small.trace(curve));
    }
  }
  CHECK((verdicts["ok"] > 0 && verdicts["not_square"] > 0));
}

TEST_CASE("Over Fp, a curve is isomorphic to its other models, and not to its twist", "[curve]") {
  using F = Toy::Base;
  const auto curve = [](int a) { return *Curve<F>::from_coefficient(F{a}); };
  CHECK(verdict(isomorphism_vartime(curve(6), curve(-6))) == "not_isomorphic");

  const SmallCurves<primes::P431> small;
  for (int a = 3; a < 428; a += 25) {
    for (int b = 3; b < 429; ++b) {
      if (curve(a).j_invariant() != curve(b).j_invariant()) continue;
      CAPTURE(a, b);
      const auto map = isomorphism_vartime(curve(a), curve(b));
      if (small.trace(curve(a)) != 0)
        CHECK(map.has_value() == (small.trace(curve(a)) == small.trace(curve(b))));
      for (int x = 1; map && x < 9; ++x)
        CHECK(small.character(curve(b), (*map)({F{x}})) == small.character(curve(a), {F{x}}));
    }
  }
}

}  // namespace sidh::test::twist_test

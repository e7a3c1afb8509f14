// isogeny_chains(), and single chains in lanes, against a loop on a scalar backend.
#include <algorithm>
#include <array>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include <sidh/batch.hpp>
#include <sidh/params/bsidh_253.hpp>
#include <sidh/params/csidh_512.hpp>
#include <sidh/params/p434.hpp>
#include <sidh/runtime/primality.hpp>
#include <sidh/runtime/shapes.hpp>

#include "support/backends.hpp"
#include "support/catch.hpp"
#include "support/outcome.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test::chains_test {
namespace {

using Texts = std::vector<std::string>;

template <class F>
std::string text_of(const Result<Curve<F>>& curve) {
  return curve ? curve->coefficient().to_string() : std::string{verdict(curve)};
}

/// Points of A = 6 or its twist whose orders divide the degree, and then some that are no kernels at all.
template <class F>
std::vector<Point<F>> kernels_for(const Curve<F>& curve, const Factored& degree) {
  SeededRandom random;
  const Natural cofactor = (F::characteristic() + 1) / degree.value();
  std::vector<Point<F>> kernels{Point<F>::identity()};
  while (kernels.size() < 17) kernels.push_back(ladder(curve, Point<F>{F::random(random)}, cofactor));
  kernels.insert(kernels.end(), {Point<F>{F{}}, Point<F>{F{}, F{}}});
  return kernels;
}

/// Each codomain by a loop, with the images of three points.
template <class F>
Texts by_loop(const Factored& degree, bool with_images) {
  const auto curve = *Curve<F>::from_coefficient(F{6});
  Texts texts;
  for (const Point<F>& kernel : kernels_for(curve, degree)) {
    std::vector<Point<F>> points(with_images ? 3 : 0);
    for (std::size_t k = 0; k < points.size(); ++k) points[k].x = F{k + 5};
    texts.push_back(text_of(isogeny_chain(curve, kernel, degree, points)));
    for (const Point<F>& point : points) texts.back() += ' ' + point.abscissa()->to_string();
  }
  return texts;
}

template <class F>
Texts at_once(const Factored& degree, unsigned threads) {
  const auto curve = *Curve<F>::from_coefficient(F{6});
  Texts texts;
  for (const auto& codomain : isogeny_chains(curve, kernels_for(curve, degree), degree, threads))
    texts.push_back(text_of(codomain));
  return texts;
}

template <template <class> class Over, class Prime, class InLanes = PrimeOn<Prime, TwinBackend>>
void check_degree(const Factored& degree) {
  using Scalar = Over<PrimeOn<Prime, detail::PortableBackend>>;
  const Texts expected = by_loop<Scalar>(degree, false);
  CAPTURE(degree.value().to_string());
  CHECK(std::ranges::count(expected, "wrong_order") < std::ssize(expected));
  CHECK(expected.back() == "wrong_order");
  for (const unsigned threads : {1U, 3U}) CHECK(at_once<Over<InLanes>>(degree, threads) == expected);
  CHECK(by_loop<Over<InLanes>>(degree, true) == by_loop<Scalar>(degree, true));
}

}  // namespace

TEST_CASE("Each lane has the codomain or the error of its own kernel", "[batch]") {
  for (const Factored& degree :
       {Factored{}, Factored{{2, 1}, {3, 2}}, Factored{{2, 11}}, Factored{{2, 4}, {3, 7}}}) {
    check_degree<Fp2, primes::P434>(degree);
    check_degree<Fp2, primes::P434, primes::P434>(degree);
  }
}

TEST_CASE("Lanes take both kinds of Velu, and over Fp the right twist", "[batch]") {
  using Full = detail::LaneField<primes::Bsidh253, PortableUnit<true, 8>>;
  static_assert(detail::sqrt_velu_threshold_in<Full>() <= 1321);
  check_degree<Fp2, primes::Bsidh253>({{7, 1}, {311, 1}, {1321, 1}});
  check_degree<Fp, primes::Csidh512>({{2, 2}, {3, 1}, {5, 1}, {7, 1}, {373, 1}});
  check_degree<Fp, primes::Csidh512>({{2, 1}, {11, 1}});
}

TEST_CASE("A run-time prime has the same lanes, also where it is shorter than its shape", "[batch]") {
  using Prime = primes::P434;
  using F = detail::RuntimeFp2;
  using Narrow = detail::PairedField<detail::AnyPrime, PortableUnit<true>, 2>;
  using Full = detail::LaneField<detail::AnyPrime, PortableUnit<true, 8>>;
  constexpr detail::Shape shape = detail::roomy_shape(8, 192);
  std::array choices{detail::arithmetic_of<shape, detail::PortableBackend>(0)};
  const auto without_lanes = detail::prime_vartime(Fp<Prime>::characteristic(), choices).value();
  choices[0].lanes = &detail::lane_table<shape, PortableUnit<true>, void>;
  const auto prime = detail::prime_vartime(Fp<Prime>::characteristic(), choices).value();
  const Factored degree{{2, 7}, {3, 5}};

  const auto in = [&]<class G>(std::type_identity<G>) {
    const auto curve = *Curve<F>::from_coefficient(F{6});
    const detail::SmoothSteps steps{degree};
    Texts texts;
    for (const Point<F>& kernel : kernels_for(curve, degree)) {
      detail::IgnoredTwist twist;
      const auto end = detail::smooth_chain<G>(steps, steps.strategy<G>(), detail::converted<G>(curve),
                                               detail::converted<G>(kernel), {}, twist);
      const auto verdict = end.verdict();
      texts.push_back(text_of<F>(verdict ? Result{detail::converted<F>(end.codomain)} : verdict.error()));
    }
    return texts;
  };
  const Texts expected = by_loop<Fp2<Prime>>(degree, false);
  const detail::PrimeScope scope{prime};
  CHECK((Narrow::is_available() && Full::is_available()));
  CHECK(in(std::type_identity<Narrow>{}) == expected);
  CHECK(in(std::type_identity<Full>{}) == expected);
  const detail::PrimeScope inner{without_lanes};
  CHECK(!Narrow::is_available());
}

TEST_CASE("isogeny_chains takes no kernels, and refuses no threads and an impossible degree", "[batch]") {
  using F = Fp2<primes::P434>;
  const auto curve = *Curve<F>::from_coefficient(F{6});
  const std::array kernels{Point<F>{F{5}}};
  CHECK(isogeny_chains(curve, {}, {{2, 4}}).empty());
  CHECK_THROWS_AS(isogeny_chains(curve, kernels, {{2, 4}}, 0), std::invalid_argument);
  CHECK(verdict(isogeny_chains(curve, kernels, {{3, 1U << 20}})[0]) == "wrong_order");
}

TEST_CASE("An exception on another thread reaches the caller", "[batch]") {
  const auto task = [](std::size_t index) {
    if (index % 2 == 1) throw std::domain_error{"odd"};
  };
  CHECK_THROWS_AS(detail::run_tasks(64, 3, 4096, task), std::domain_error);
}

}  // namespace sidh::test::chains_test

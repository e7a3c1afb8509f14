// The field whose prime is a value, beside those of generated headers. The Python tests take it to every
// shape.
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include <sidh/params/p434.hpp>
#include <sidh/runtime/primality.hpp>
#include <sidh/runtime/shapes.hpp>

#include "support/catch.hpp"
#include "support/curves.hpp"
#include "support/ifma_twin.hpp"
#include "support/primes.hpp"

namespace sidh::test::runtime_test {
namespace {

using detail::PrimeScope;
using detail::RuntimeFp2;
using detail::RuntimePrime;

/// A little of everything, as text.
template <class F>
std::string transcript() {
  SeededRandom random;
  const F x = F::random(random);
  const F y = F::random(random);
  const Curve<F> curve = *Curve<F>::from_coefficient(x);
  const Point<F> p = curve.tripled(ladder(curve, Point<F>{y}, 0xC0FFEE));
  std::string text;
  for (const F& value : {F{x * y - x}, F{-x + y.square()}, x.inverse(), *x.square().sqrt(), *p.abscissa(),
                         F{Natural{3}.pow(4000)}, F{-F::one()} * F{-F::one()}})
    text += value.to_string() + '\n';
  return text;
}

template <class Prime>
void check_beside(const std::vector<detail::Arithmetic>& choices) {
  const RuntimePrime prime = detail::prime_vartime(Fp<Prime>::characteristic(), choices).value();
  CHECK(prime.nonresidue() == Prime::nonresidue);
  const PrimeScope scope{prime};
  CHECK(transcript<RuntimeFp2>() == transcript<Fp2<Prime>>());
}

template <detail::Shape Covering, class Backend>
std::vector<detail::Arithmetic> only() {
  return {detail::arithmetic_of<Covering, Backend>(0)};
}

const auto portable = only<detail::general_shape(7), detail::PortableBackend>;

}  // namespace

TEST_CASE("A run-time prime gives the values of its generated header", "[field]") {
  check_beside<primes::P431>(portable());
  check_beside<primes::Djp>(portable());
  check_beside<primes::P434>(portable());
  check_beside<PseudoMersenne<255, 19, 2>>(portable());
  check_beside<PseudoMersenne<255, 19, 2>>(only<detail::tight_shape(4), detail::PortableBackend>());
  CHECK_THROWS_AS(check_beside<primes::P434>(only<detail::tight_shape(4), detail::PortableBackend>()),
                  std::logic_error);
}

TEST_CASE("The IFMA kernels serve each prime that their shape covers, however short", "[field]") {
  const auto choices = only<detail::roomy_shape(7, 192), IfmaTwinBackend>();
  check_beside<primes::P434>(choices);
  check_beside<TwoAdic<5, 248>>(choices);
  check_beside<TwoAdic<65, 376>>(choices);
}

TEST_CASE("Scopes nest, belong to their thread, and are needed", "[field]") {
  const RuntimePrime eleven = detail::prime_vartime(11, portable()).value();
  const RuntimePrime thirteen = detail::prime_vartime(13, portable()).value();
  CHECK_THROWS_AS(RuntimeFp2{1}, std::logic_error);
  const PrimeScope outer{eleven};
  std::string inner;
  const auto on_thirteen = [&] {
    const PrimeScope scope{thirteen};
    inner += RuntimeFp2::i().square().to_string() + ';';
  };
  on_thirteen();
  std::thread{on_thirteen}.join();
  CHECK(inner == "0*i + 2;0*i + 2;");
  CHECK(RuntimeFp2::i().square().to_string() == "0*i + 10");
}

TEST_CASE("A poll can end a long computation", "[field]") {
  const RuntimePrime prime = detail::prime_vartime(431, portable()).value();
  const PrimeScope scope{prime, [] { throw std::domain_error{"enough"}; }};
  CHECK_THROWS_AS(RuntimeFp2::i().pow(Natural{1} << 1'000'000), std::domain_error);
}

}  // namespace sidh::test::runtime_test

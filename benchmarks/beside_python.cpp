// The compiled half of beside_python.py, which sends it inputs and asks for turns, one word to a line.
#include <chrono>
#include <cstddef>
#include <functional>
#include <iostream>
#include <map>
#include <sidh/params/p751.hpp>
#include <sidh/params/sqisign_500.hpp>
#include <sidh/sidh.hpp>
#include <sidh/surface.hpp>
#include <string>

#include "p248.hpp"

namespace sidh {
namespace {

std::string next_line() {
  std::string line;
  std::getline(std::cin, line);
  return line;
}

template <class F>
F element() {
  return F::parse(next_line()).value();
}

template <class F>
FullCurve<F> curve() {
  return FullCurve<F>{Curve<F>::from_coefficient(element<F>()).value()};
}

template <class F>
FullPoint<F> point() {
  return {element<F>(), element<F>()};
}

/// Answers each "turn" with the seconds of one run, and the next other line with its result.
template <class Work>
void take_turns(Work work) {
  auto result = work();
  while (next_line() == "turn") {
    const auto start = std::chrono::steady_clock::now();
    result = work();
    std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() << '\n';
  }
  std::cout << result << '\n';
}

template <class Prime>
void serve(const std::string& operation, std::size_t e) {
  using F = Fp2<Prime>;
  const FullCurve<F> first = curve<F>();
  const FullPoint<F> p = point<F>();
  const FullPoint<F> q = point<F>();
  if (operation == "chain") {
    take_turns([&] { return isogeny_chain<2>(first.kummer(), p.kummer(), e)->coefficient(); });
  } else if (operation == "pairing") {
    take_turns([&] { return weil_pairing_vartime<2>(first, p, q, e).value(); });
  } else {
    const Product<F> domain{first, curve<F>()};
    const ProductPoint<F> t1{p, point<F>()};
    const ProductPoint<F> t2{q, point<F>()};
    take_turns([&] {
      const auto curves = product_chain(domain, t1, t2, e)->curves;
      return curves[0].coefficient() * curves[1].coefficient();
    });
  }
}

}  // namespace
}  // namespace sidh

int main() {
  using sidh::next_line;
  using sidh::serve;
  const std::map<std::string, std::function<void(const std::string&, std::size_t)>> primes{
      {"5*2^248-1", serve<sidh::primes::P248>},
      {"27*2^500-1", serve<sidh::primes::Sqisign500>},
      {"2^372*3^239-1", serve<sidh::primes::P751>},
  };
  for (std::string prime = next_line(); !prime.empty(); prime = next_line()) {
    const std::string operation = next_line();
    primes.at(prime)(operation, std::stoul(next_line()));
  }
}

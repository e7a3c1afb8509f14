// The generic attack on a secret isogeny of degree 2^e: take every isogeny of degree 2^(e/2) from each end,
// and see where two meet. It needs only the two curves, and about 2^(e/2) of time and memory. The header is
// generated: see meson.build.
#include <algorithm>
#include <cstddef>
#include <iostream>
#include <sidh/batch.hpp>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "toy.hpp"

namespace {

using F = sidh::Fp2<sidh::primes::Toy>;
using Curve = sidh::Curve<F>;
using Point = sidh::Point<F>;
constexpr std::size_t e = 24;
constexpr std::size_t half = e / 2;

/// A generator of each cyclic group of order 2^half: P + [k]Q, and Q + [k]P for even k.
std::vector<Point> all_kernels(const Curve& curve) {
  const auto [p, q, difference] = sidh::entangled_basis_vartime(curve, half).value();
  std::vector<Point> kernels;
  for (const auto& [first, step, stride] : {std::tuple{p, q, 1U}, std::tuple{q, p, 2U}}) {
    Point previous{difference};
    Point current{first};
    for (std::size_t k = 0; k < std::size_t{1} << half; ++k) {
      if (k % stride == 0) kernels.push_back(current);
      previous = std::exchange(current, sidh::differential_add(current, Point{step}, previous));
    }
  }
  return kernels;
}

/// The j-invariant at the end of each of those isogenies, with its kernel.
std::unordered_map<F, Point> ends_from(const Curve& curve) {
  const std::vector<Point> kernels = all_kernels(curve);
  const auto codomains = sidh::isogeny_chains(curve, kernels, sidh::Factored{{2, half}});
  std::unordered_map<F, Point> ends;
  for (std::size_t k = 0; k < kernels.size(); ++k)
    ends.emplace(codomains[k].value().j_invariant(), kernels[k]);
  return ends;
}

/// The curves on the way, with the first and the last.
std::vector<Curve> walk(const Curve& start, const Point& kernel, std::size_t steps) {
  std::vector<Curve> curves{start};
  const auto note = [&](const Curve& curve) { curves.push_back(curve); };
  curves.back() = sidh::isogeny_chain<2>(start, kernel, steps, {}, note).value();
  return curves;
}

/// From `start` to `end`. It is empty if no isogeny of degree 2^e joins them.
std::vector<Curve> path_between(const Curve& start, const Curve& end) {
  const auto from_start = ends_from(start);
  const auto from_end = ends_from(end);
  std::cout << "Searched " << from_start.size() + from_end.size() << " curves.\n";
  for (const auto& [j, kernel] : from_start) {
    if (!from_end.contains(j)) continue;
    std::vector<Curve> path = walk(start, kernel, half);
    const std::vector<Curve> back = walk(end, from_end.at(j), half);
    path.insert(path.end(), back.rbegin() + 1, back.rend());
    return path;
  }
  return {};
}

}  // namespace

int main() {
  // The start is a typical vertex of the graph. Near j = 1728, two walks may share their ends.
  const Curve start = sidh::starting_curve<sidh::params::Toy>();
  const auto basis = sidh::entangled_basis_vartime(start, e).value();
  const auto secret = walk(start, sidh::three_point_ladder(start, basis, F::Base::random().to_words()), e);

  std::cout << "On p = " << sidh::primes::Toy::expression << ", from " << start << "\nto " << secret.back()
            << ".\n";
  const std::vector<Curve> found = path_between(start, secret.back());
  for (const Curve& curve : found) std::cout << "  j = " << curve.j_invariant() << '\n';
  const bool is_secret = std::ranges::equal(found, secret, {}, &Curve::j_invariant, &Curve::j_invariant);
  std::cout << (is_secret ? "That is the secret walk.\n" : "That is not the secret walk.\n");
  return is_secret ? 0 : 1;
}

// The generic attack on a secret isogeny of degree 2^e: walk e/2 steps from each end, and see where they
// meet. It needs only the two curves, and about 2^(e/2) of time and memory. The header is generated: see
// meson.build.
#include <algorithm>
#include <cstddef>
#include <iostream>
#include <sidh/sidh.hpp>
#include <unordered_map>
#include <utility>
#include <vector>

#include "toy.hpp"

namespace {

using F = sidh::Fp2<sidh::primes::Toy>;
using Curve = sidh::Curve<F>;
constexpr std::size_t e = 24;

/// The j-invariants within some steps of a root, each with its neighbour towards the root.
using Ball = std::unordered_map<F, F>;

Ball ball_around(const Curve& root, std::size_t radius) {
  Ball ball{{root.j_invariant(), root.j_invariant()}};
  std::vector<Curve> rim{root};
  for (std::size_t step = 0; step < radius; ++step) {
    for (const Curve& curve : std::exchange(rim, {})) {
      const F j = curve.j_invariant();
      for (const Curve& next : sidh::neighbours_vartime(curve, 2).value()) {
        if (ball.emplace(next.j_invariant(), j).second) rim.push_back(next);
      }
    }
  }
  return ball;
}

/// From `start` to `end`, both included. It is empty if they are more than e steps apart.
std::vector<F> path_between(const Curve& start, const Curve& end) {
  const Ball near_start = ball_around(start, e / 2);
  const Ball near_end = ball_around(end, e - e / 2);
  std::cout << "Searched " << near_start.size() + near_end.size() << " curves.\n";
  const auto meeting =
      std::ranges::find_if(near_start, [&](const auto& j) { return near_end.contains(j.first); });
  if (meeting == near_start.end()) return {};

  std::vector<F> path{meeting->first};
  for (const Ball* ball : {&near_start, &near_end}) {
    std::ranges::reverse(path);
    while (ball->at(path.back()) != path.back()) path.push_back(ball->at(path.back()));
  }
  return path;
}

}  // namespace

int main() {
  // The start is a typical vertex of the graph. Near j = 1728, two walks may share their ends.
  const Curve start = sidh::starting_curve<sidh::params::Toy>();
  const auto basis = sidh::entangled_basis_vartime(start, e).value();
  const auto kernel = sidh::three_point_ladder(start, basis, F::Base::random().to_words());
  std::vector<F> secret{start.j_invariant()};
  const auto note = [&](const Curve& curve) { secret.push_back(curve.j_invariant()); };
  const Curve end = sidh::isogeny_chain<2>(start, kernel, e, {}, note).value();

  std::cout << "On p = " << sidh::primes::Toy::expression << ", from " << start << "\nto " << end << ".\n";
  const std::vector<F> found = path_between(start, end);
  for (const F& j : found) std::cout << "  j = " << j << '\n';
  std::cout << (found == secret ? "That is the secret walk.\n" : "That is not the secret walk.\n");
  return found == secret ? 0 : 1;
}

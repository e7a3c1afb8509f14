// Whether a quotient of a product splits, and how, by brute force on curves and with no theta function.
//
// The quotient of E1 x E2 by an isotropic (Z/N)^2 has the factor E3 exactly if there are isogenies f from E1
// and g from E2 to E3 whose degrees add up to N, and for which f(P1) + g(P2) vanishes on the kernel (Kani
// 1997). That sum is then the map to E3. So the oracle lists every isogeny of a degree up to N, and the zero
// maps.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <unordered_map>
#include <vector>

#include <sidh/sidh.hpp>

namespace sidh::test {

/// An isogeny up to its sign, by what it does to a list of points.
template <class F>
struct KnownIsogeny {
  unsigned degree;
  Curve<F> codomain;
  std::vector<Point<F>> images;
};

template <class F>
class IsogenyLister {
 public:
  /// One curve for each j-invariant. Every isogeny ends on one of them.
  explicit IsogenyLister(const std::vector<Curve<F>>& curves) {
    for (const Curve<F>& curve : curves) models_.emplace(curve.j_invariant(), curve);
  }

  /// Each of a degree up to `bound`, some more than once. Its primes must divide p + 1 or p - 1.
  [[nodiscard]] std::vector<KnownIsogeny<F>> up_to(unsigned bound, const Curve<F>& curve,
                                                   const std::vector<Point<F>>& points) const {
    std::vector<KnownIsogeny<F>> found;
    found.reserve(models_.size());
    for (const auto& entry : models_)
      found.push_back({0, entry.second, std::vector(points.size(), Point<F>::identity())});
    extend({1, curve, points}, 2, bound, found);
    return found;
  }

 private:
  void extend(const KnownIsogeny<F>& f, unsigned least, unsigned bound,
              std::vector<KnownIsogeny<F>>& found) const {
    add_with_each_isomorphism(f, found);
    for (unsigned ell = least; f.degree * ell <= bound; ++ell) {
      if (!detail::is_prime(ell)) continue;
      for (const Point<F>& kernel : *detail::kernels_vartime(f.codomain, ell)) {
        std::vector<Point<F>> images = f.images;
        const Curve<F> codomain = *isogeny_chain(f.codomain, kernel, Factored{{ell, 1}}, images);
        extend({f.degree * ell, codomain, images}, ell, bound, found);
      }
    }
  }

  /// An isomorphism moves a point (r, 0) to the origin, and divides x by a root of the cubic's slope there.
  void add_with_each_isomorphism(const KnownIsogeny<F>& f, std::vector<KnownIsogeny<F>>& found) const {
    const Curve<F>& model = models_.at(f.codomain.j_invariant());
    const F a = f.codomain.coefficient();
    const F root = (*(a.square() - 4).sqrt() - a) / 2;
    for (const F& r : {F{}, root, root.inverse()}) {
      const detail::Recentred<F> moved{a, F::one(), r};
      const F scale = *moved.a4.sqrt();
      for (const Isomorphism<F>& map : {Isomorphism<F>{r, scale}, Isomorphism<F>{r, -scale}}) {
        if (moved.a2 / map.scale != model.coefficient()) continue;
        found.push_back({f.degree, model, f.images});
        for (Point<F>& image : found.back().images) image = map(image);
      }
    }
  }

  std::unordered_map<F, Curve<F>> models_;
};

/// The places of a point's two parts in the lists that the isogenies have mapped.
using Places = std::array<std::size_t, 2>;

template <class F>
class KaniOracle {
 public:
  struct Component {
    const KnownIsogeny<F>* f;
    const KnownIsogeny<F>* g;
  };

  /// For kernels of exponent n. Both lists must outlive it.
  KaniOracle(const std::vector<KnownIsogeny<F>>& from_first, const std::vector<KnownIsogeny<F>>& from_second,
             unsigned n) {
    for (const KnownIsogeny<F>& f : from_first) {
      for (const KnownIsogeny<F>& g : from_second) {
        if (f.degree + g.degree == n && f.codomain == g.codomain) candidates_.push_back({&f, &g});
      }
    }
  }

  /// From two generators and their sum, which together fix the signs. It is empty for a Jacobian.
  [[nodiscard]] std::vector<Component> components(const std::array<Places, 3>& kernel) const {
    std::vector<Component> found;
    for (const Component& candidate : candidates_) {
      const auto vanishes = [&](const Places& t) {
        return candidate.f->images[t[0]] == candidate.g->images[t[1]];
      };
      if (std::ranges::all_of(kernel, vanishes)) found.push_back(candidate);
    }
    return found;
  }

 private:
  std::vector<Component> candidates_;
};

}  // namespace sidh::test

// A secret walk that remembers its steps, so that it can be taken backwards.
#pragma once

#include <type_traits>

#include "../core/secret.hpp"
#include "../protocol/rounds.hpp"

namespace sidh::detail {

/// Since w(φP, S) = w(P, dual(S)), the owner of φ can pair on the starting curve, where the multiples of
/// P are known, and need not map the basis at all (the idea of Naehrig and Renes 2019).
template <class Set, Party Who>
class DualWalk {
  using Data = Side<Set, Who>;
  using F = FieldOf<Set>;
  using Dual = std::conditional_t<Data::degree == 2, typename FourIsogeny<F>::Dual, ThreeIsogeny<F>>;

 public:
  /// The dual formulas do not cover a first kernel above (0, 0). There is none if Q lies there.
  static bool is_available() {
    if constexpr (Data::degree == 2) {
      static const bool q_is_above_origin =
          repeated_multiple<2>(starting_curve<Set>(), Point<F>{starting_basis<Set, Who>().q},
                               Data::exponent - 1)
              .x.is_zero()
              .reveal();
      return q_is_above_origin;
    } else {
      return true;
    }
  }

  explicit DualWalk(const SecretKey<Set, Who>& secret) {
    steps_.reserve(step_count(Data::degree, Data::exponent));
    const auto record = [&](const KernelMultiple<F>& kernel) {
      if constexpr (Data::degree == 3) {
        steps_.emplace_back(ThreeIsogeny<F>::dual_kernel(kernel.point));
      } else if (kernel.exponent == 2) {
        steps_.emplace_back(kernel.point);
      } else {
        last_kernel_ = kernel.point;
      }
    };
    const auto codomain = PartyWalk<Set, Who>::from_start(SecretScalars<Data>{secret.bytes()}, {}, record);
    coefficient_ = declassified(codomain.coefficient());
  }

  /// That of the codomain, which is public.
  [[nodiscard]] const F& coefficient() const { return coefficient_; }

  /// The abscissa of the image under the dual isogeny.
  F operator()(const F& x) const {
    Point<F> point{x};
    if constexpr (Data::degree == 2 && Data::exponent % 2 == 1)
      point = TwoIsogeny<F>{last_kernel_}.dual({-x});
    for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) point = (*step)(point);
    return point.x * point.z.inverse();
  }

 private:
  SecretVector<Dual> steps_;
  Point<F> last_kernel_;  // of the step of degree 2, if there is one
  F coefficient_;
};

}  // namespace sidh::detail

// Horner's rule at many fixed points, in vector lanes where there are any.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

#include "../core/secret.hpp"
#include "lane_choice.hpp"

namespace sidh::detail {

template <Field F>
struct Horner {  // NOLINT(*-special-member-functions): an interface
  virtual ~Horner() = default;

  /// Appends f at each point to the values.
  virtual void evaluate(std::span<const F> f, SecretVector<F>& values) const = 0;
};

/// The points lie side by side in G.
template <Field G>
class HornerIn : public Horner<Single<G>> {
  using F = Single<G>;

 public:
  explicit HornerIn(std::span<const F> points) : count_{points.size()} {
    if constexpr (InLanes<G>) {
      points_.resize(divide_rounding_up(count_, G::lanes));
      for (std::size_t i = 0; i < count_; ++i)
        points_[i / G::lanes].set(i % G::lanes, i % G::lanes + 1, points[i]);
    } else {
      points_.assign(points.begin(), points.end());
    }
  }

  /// All points advance together, so that no product waits for the last.
  void evaluate(std::span<const F> f, SecretVector<F>& values) const override {
    SecretVector<LazySum<G>> sums(points_.size(), lazy(coefficient(f.back())) + G{});
    for (std::size_t k = f.size() - 1; k-- > 0;) {
      const G& term = coefficient(f[k]);
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] = lazy(G{sums[i] * points_[i]}) + term;
    }
    values.reserve(values.size() + count_);
    for (std::size_t i = 0; i < sums.size(); ++i) {
      const G& value = sums[i];
      if constexpr (InLanes<G>) {
        for (std::size_t lane = 0; lane < G::lanes && i * G::lanes + lane < count_; ++lane)
          values.push_back(value.scaled_lane(lane));
      } else {
        values.push_back(value);
      }
    }
  }

 private:
  /// The values are linear in the coefficients, so a scale on the way in is undone on the way out.
  static decltype(auto) coefficient(const F& c) {
    if constexpr (InLanes<G>) {
      return G::scaled(c);
    } else {
      return c;
    }
  }

  std::size_t count_ = 0;
  SecretVector<G> points_;
};

/// AVX2 gains so little that it needs many points to repay their way into the lanes and out again.
template <Field G>
constexpr std::size_t least_points_for() {
  return lanes_in<G> == 8 ? 6 : 32;
}

/// On the fastest field for their number.
template <Field F>
std::shared_ptr<const Horner<F>> horner_at(std::span<const F> points) {
  return on_widest_field<F>([&]<class G>(std::type_identity<G>) -> std::shared_ptr<const Horner<F>> {
    if (points.size() >= least_points_for<G>()) return make_secret_shared<HornerIn<G>>(points);
    return make_secret_shared<HornerIn<F>>(points);
  });
}

}  // namespace sidh::detail

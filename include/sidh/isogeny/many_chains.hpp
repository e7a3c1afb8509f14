// Chains of one degree from one curve, with a kernel in each lane. batch/chains.hpp spreads them over
// threads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <type_traits>

#include "smooth_chain.hpp"

namespace sidh::detail {

template <Field F>
struct TwistedCodomain {
  Curve<F> curve;
  FollowedTwist<F> twist;
};

/// Threads may share it.
template <FieldWithRoots F>
class ManyChains {
 public:
  using End = Result<TwistedCodomain<F>>;

  ManyChains(const Curve<F>& curve, const Factored& degree)
      : curve_{curve},
        is_too_large_{exceeds_every_order<F>(degree.bits())},
        steps_{is_too_large_ ? Factored{} : degree} {
    if (steps_.size() > 0) strategy_ = steps_.template strategy<F>();
  }

  /// How many kernels fill the lanes of this processor.
  [[nodiscard]] std::size_t group_size() const {
    const auto lanes = []<class G>(std::type_identity<G>) { return lanes_in<G>; };
    return steps_.suits_lanes() ? on_widest_field<F>(lanes) : 1;
  }

  /// Calls deliver(index, end) for each kernel, in order.
  template <class Deliver>
  void run(std::span<const Point<F>> kernels, Deliver deliver) const {
    std::size_t done = 0;
    if (strategy_ && steps_.suits_lanes()) {
      on_widest_field<F>([&]<class G>(std::type_identity<G>) {
        if constexpr (InLanes<G>) {
          // A group of either unit takes about as long as four chains alone.
          while (kernels.size() - done >= 4) {
            const std::size_t count = std::min<std::size_t>(G::lanes, kernels.size() - done);
            run_group<G>(*strategy_, kernels, done, count, deliver);
            done += count;
          }
        }
      });
    }
    run_singly(kernels, done, deliver);
  }

  /// The same for the kernels from `first` on, one at a time. It needs little stack.
  template <class Deliver>
  void run_singly(std::span<const Point<F>> kernels, std::size_t first, Deliver deliver) const {
    for (std::size_t index = first; index < kernels.size(); ++index) {
      if (strategy_) {
        on_field_for<F>(steps_, [&]<class G>(std::type_identity<G>) {
          run_group<G>(*strategy_, kernels, index, 1, deliver);
        });
      } else if (!is_too_large_ && trivial_chain(curve_, kernels[index])) {
        deliver(index, End{{curve_, {}}});
      } else {
        deliver(index, End{Error::wrong_order});
      }
    }
  }

 private:
  /// A lane with no kernel of its own repeats the first. A bad kernel fills its lane with junk, and no other.
  template <Field G, class Deliver>
  void run_group(const Strategy& strategy, std::span<const Point<F>> kernels, std::size_t first,
                 std::size_t count, Deliver& deliver) const {
    const ConstantTimeScope scope;
    Point<G> generator = converted<G>(kernels[first]);
    if constexpr (InLanes<G>) {
      for (std::size_t lane = 1; lane < count; ++lane) set_lane(generator, lane, kernels[first + lane]);
    }
    FollowedTwist<G> twist;
    const auto end = smooth_chain<G>(steps_, strategy, converted<G>(curve_), generator, {}, twist);
    for (std::size_t lane = 0; lane < count; ++lane) {
      const auto verdict = end.verdict(lane);
      deliver(first + lane,
              verdict ? End{{in_lane(end.codomain, lane), {in_lane(twist.b, lane)}}} : End{verdict.error()});
    }
  }

  Curve<F> curve_;
  bool is_too_large_;
  SmoothSteps steps_;
  std::optional<Strategy> strategy_;  // if there are any steps
};

}  // namespace sidh::detail

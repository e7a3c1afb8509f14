// The one traversal of a strategy. It knows no formula: a model multiplies the points and takes the steps.
//
// The steps of a chain are numbered from 0. A point "ends at n" if it generates the kernel of the steps
// from the next one to step n - 1. Multiplying it by the degrees of its last steps makes it end sooner, and
// when it has one step left, it is that step's kernel. The other points wait on a stack, and each step maps
// them all. Which operations happen depends on the strategy alone.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <span>
#include <vector>

#include "../core/secret.hpp"
#include "strategy.hpp"

namespace sidh {

/// The formulas of a chain, on points of the type P. The model holds the current curve, or whatever stands
/// in its place.
///
///   multiply(p, first, last)      p times the degrees of the steps first to last - 1
///   step(kernel, index, waiting)  takes that step, and maps the points of `waiting` in place
template <class Model, class P>
concept ChainModel =
    std::copyable<P> && requires(Model& model, const P& p, std::size_t index, std::span<P> waiting) {
      { model.multiply(p, index, index) } -> std::convertible_to<P>;
      model.step(p, index, waiting);
    };

namespace detail {

/// Room for the waiting points, where their number is known at compile time.
template <class P, std::size_t Depth>
struct FixedStack {
  std::array<P, Depth> points;
  std::array<std::size_t, Depth> ends{};
};

template <class P>
struct HeapStack {
  HeapStack(std::size_t depth, const P& filler) : points(depth, filler), ends(depth) {}

  SecretVector<P> points;
  std::vector<std::size_t> ends;
};

template <class P>
class Traversal {
 public:
  /// `stack` needs room for the strategy's depth.
  template <class Stack>
  Traversal(const Splitter& splitter, Stack& stack)
      : split_{splitter}, points_{stack.points}, ends_{stack.ends} {}

  /// Takes the chain's kernel, and then, if the caller has them, multiples of it that end ever sooner.
  void push(const P& point, std::size_t end) {
    points_[depth_] = point;
    ends_[depth_++] = end;
  }

  /// Multiplies the last point down to the kernel of the next step.
  template <class Multiply>
  void descend(Multiply multiply) {
    for (std::size_t end = ends_[depth_ - 1]; end > next_ + 1; end = ends_[depth_ - 1]) {
      const std::size_t sooner = end - split_(next_, end - next_);
      push(multiply(top(), sooner, end), sooner);
    }
  }

  /// After a descent, takes the next step.
  template <class Step>
  void take(Step& step) {
    --depth_;
    step(points_[depth_], next_++, points_.first(depth_));
  }

  /// Takes every step. The two arguments are called as the members of a ChainModel are.
  template <class Multiply, class Step>
  void finish(Multiply multiply, Step step) {
    while (depth_ > 0) {
      descend(multiply);
      take(step);
    }
  }

  [[nodiscard]] const P& top() const { return points_[depth_ - 1]; }
  [[nodiscard]] std::size_t depth() const { return depth_; }

  /// How many steps the next descent multiplies away.
  [[nodiscard]] std::size_t next_descent() const { return ends_[depth_ - 1] - next_ - 1; }

  /// During a step: whether the kernel of the next one is waiting, so that nothing is multiplied before it.
  [[nodiscard]] bool next_kernel_waits() const { return depth_ > 0 && ends_[depth_ - 1] == next_ + 1; }

 private:
  Splitter split_;
  std::span<P> points_;
  std::span<std::size_t> ends_;
  std::size_t depth_ = 0;
  std::size_t next_ = 0;
};

}  // namespace detail

/// Takes strategy.leaves() steps with the model's formulas. `kernel` generates the kernel of them all. The
/// waiting points are on the heap, and are wiped.
template <class P, ChainModel<P> Model>
void traverse(Model&& model, const P& kernel, const Strategy& strategy) {
  const ConstantTimeScope scope;
  const std::size_t steps = strategy.leaves();
  if (steps == 0) return;
  const detail::Splitter splitter = strategy.splitter({}, steps);
  detail::HeapStack<P> stack{detail::survey(splitter, steps).depth, kernel};
  detail::Traversal<P> traversal{splitter, stack};
  traversal.push(kernel, steps);
  traversal.finish(
      [&](const P& p, std::size_t first, std::size_t last) -> P { return model.multiply(p, first, last); },
      [&](const P& p, std::size_t index, std::span<P> waiting) { model.step(p, index, waiting); });
}

}  // namespace sidh

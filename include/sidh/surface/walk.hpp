// The steps of a chain of (2, 2)-isogenies that have points of order 8 above their kernels. They are all but
// the last two, or all if the caller gave points above the kernel.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <type_traits>

#include "../core/secret.hpp"
#include "../curve/jacobian.hpp"
#include "../field/lane_choice.hpp"
#include "../field/packed.hpp"
#include "../isogeny/traversal.hpp"
#include "step.hpp"

namespace sidh::detail {

/// The points that a chain carries from its domain to its codomain.
template <Field F>
struct Carried {
  template <class Map>
  void apply(Map map) {
    for (const std::span<Theta<F>> group :
         {std::span{&null, 1}, std::span<Theta<F>>{generators}, std::span{points}}) {
      for (Theta<F>& point : group) point = map(point);
    }
  }

  void note(const Theta<F>& scale) {
    for (const F& coordinate : scale) scales.push_back(coordinate);
  }

  Theta<F> null;
  std::array<Theta<F>, 2> generators;
  SecretVector<Theta<F>> points;
  Packed<F> scales;  // of each step
};

/// The generators, multiplied so that they end at `end` (traversal.hpp).
template <Field F>
struct Multiples {
  std::array<Theta<F>, 2> generators;
  std::size_t end;
};

/// How a walk holds its points: `count` of them to a Block. What a step computes only once, such as its
/// scale, is in the field Element. The other layout is in lanes.hpp.
template <Field F>
struct PlainLayout {
  using Block = Theta<F>;
  using Element = F;
  static constexpr std::string_view unit = "scalar";
  static constexpr std::size_t count = 1;

  static Block pack(const Theta<F>& first, const Theta<F>& /*second*/) { return first; }
  static Block repeated(const Theta<F>& constant) { return constant; }
  static const Theta<F>& unpack(const Block& block SIDH_DETAIL_VIEWED, std::size_t /*index*/) {
    return block;
  }

  static void double_each(std::array<JacobianPoint<F>, 4>& points, std::size_t doublings) {
    for (; doublings > 0; --doublings) {
      for (JacobianPoint<F>& point : points) point = doubled(point);
    }
  }
};

/// The same projective point, in a layout's Element or out of it.
template <Field To, Field From>
decltype(auto) moved(const Theta<From>& p) {
  if constexpr (std::is_same_v<To, From>) {
    return p;
  } else if constexpr (InLanes<To>) {
    return Theta<To>{To::scaled(p[0]), To::scaled(p[1]), To::scaled(p[2]), To::scaled(p[3])};
  } else {
    return Theta<To>{p[0].scaled_lane(0), p[1].scaled_lane(0), p[2].scaled_lane(0), p[3].scaled_lane(0)};
  }
}

/// The model that the traversal runs on. Its points are squares.
template <Field F, class Layout>
class ThetaWalk {
  using Block = typename Layout::Block;
  static constexpr std::size_t count = Layout::count;
  using Element = typename Layout::Element;
  using Pair = std::array<Block, 2 / count>;

 public:
  /// Takes unscaled images under the gluing, and leaves dual coordinates on the last codomain. `multiples` is
  /// the first descent, from the generators down to the order 8. The result is that of the last step, but is
  /// sound only if every step is, and every earlier one is isotropic.
  static SurfaceStep<F> run(Carried<F>& carried, std::span<const Multiples<F>> multiples,
                            const Splitter& splitter) {
    ThetaWalk walk{carried};
    HeapStack<Pair> stack{survey(splitter, multiples.front().end).depth, Pair{}};
    Traversal<Pair> traversal{splitter, stack};
    for (const Multiples<F>& multiple : multiples) {
      Pair pair;
      pack(multiple.generators, pair);
      traversal.push(pair, multiple.end);
    }
    traversal.finish(
        [&](const Pair& p, std::size_t first, std::size_t last) { return walk.multiply(p, last - first); },
        [&](const Pair& kernel, std::size_t index, std::span<Pair> waiting) {
          walk.step(kernel, index, waiting, !traversal.next_kernel_waits());
        });
    carried.null = moved<F>(walk.null_);
    return {moved<F>(walk.last_.scale), walk.last_.is_sound, walk.last_.is_isotropic};
  }

 private:
  explicit ThetaWalk(Carried<F>& carried)
      : carried_{&carried},
        points_(divide_rounding_up(carried.points.size(), count)),
        null_{moved<Element>(carried.null)} {
    pack(carried.points, points_);
  }

  /// The transform of an unscaled image stands for the squares that a product does not have.
  static void pack(std::span<const Theta<F>> images, std::span<Block> blocks) {
    const auto squares = [&](std::size_t k) {
      return Theta<Element>{moved<Element>(reduced<F>(hadamard(images[k < images.size() ? k : 0])))};
    };
    for (std::size_t k = 0; k < blocks.size(); ++k)
      blocks[k] = Layout::pack(squares(count * k), squares(count * k + count - 1));
  }

  static auto unscaled_image(std::span<const Block> blocks, std::size_t k) {
    return hadamard(Layout::unpack(blocks[k / count], k % count));
  }

  [[nodiscard]] Pair multiply(Pair p, std::size_t doublings) const {
    for (; doublings > 0; --doublings) {
      for (Block& block : p) double_in_place(block, constants_);
    }
    return p;
  }

  void step(const Pair& kernel, std::size_t index, std::span<Pair> waiting, bool needs_codomain) {
    const auto first = unscaled_image(kernel, 0);
    const auto second = unscaled_image(kernel, 1);
    const Choice was_sound = last_.is_sound & last_.is_isotropic;
    last_ = step_from_order_8<Element>(first, second);
    last_.is_sound = last_.is_sound & was_sound;
    const Theta<Element>& scale = last_.scale;
    carried_->note(moved<F>(scale));
    if (needs_codomain)
      null_ = index == 0 ? scaled(null_, scale) : codomain_from_order_8(first, second, scale);

    if (waiting.empty()) {
      carried_->generators = {moved<F>(scaled(first, scale)), moved<F>(scaled(second, scale))};
      for (std::size_t k = 0; k < carried_->points.size(); ++k)
        carried_->points[k] = moved<F>(scaled(unscaled_image(points_, k), scale));
      return;
    }

    const Block factors = Layout::repeated(scale);
    for (Pair& pair : waiting) {
      for (Block& block : pair) map_in_place(block, factors);
    }
    for (Block& block : points_) map_in_place(block, factors);
    if (needs_codomain) prepare_doubling();
  }

  /// In 12M + 4S. A zero means that this surface or the next is a product, and neither is the last.
  void prepare_doubling() {
    const Theta<Element> squares = squared(hadamard(null_));
    const Theta<Element> null = reciprocal<Element>(squares);
    const Theta<Element> dual = reciprocal<Element>(hadamard(squares));
    last_.is_sound = last_.is_sound & has_no_zero(null) & has_no_zero(dual);
    constants_ = {Layout::repeated(null), Layout::repeated(dual)};
  }

  Carried<F>* carried_;
  SecretVector<Block> points_;
  Theta<Element> null_;
  DoublingConstants<Block> constants_;
  SurfaceStep<Element> last_{{}, Choice::from_bit(1), Choice::from_bit(1)};
};

/// The walk on one layout, which is chosen at run time.
template <Field F>
struct Walker {
  template <class Layout>
  static Walker on() {
    return {Layout::unit, Layout::double_each, ThetaWalk<F, Layout>::run};
  }

  std::string_view unit;
  void (*double_each)(std::array<JacobianPoint<F>, 4>& points, std::size_t doublings);  // before the gluing
  SurfaceStep<F> (*walk)(Carried<F>& carried, std::span<const Multiples<F>> multiples,
                         const Splitter& splitter);
};

}  // namespace sidh::detail

// The action of CSIDH's class group in constant time: CTIDH (Banegas, Bernstein, Campos, Chou, Lange, Meyer,
// Smith and Sotakova 2021).
//
// Each batch owes exactly as many steps as its bound. A round draws a point on the curve and one on its
// twist, and tries one step for each batch that still owes any. Masks hide the step's prime, its sign, and
// whether it is a dummy. A step fails if its kernel is trivial or a coin says so. That one bit is revealed,
// since it has the same chance for every key. So the time varies, but not with the key.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "../core/random_stream.hpp"
#include "../curve/elligator.hpp"
#include "../curve/torsion_order.hpp"
#include "../isogeny/traversal.hpp"
#include "exponents.hpp"
#include "schedule.hpp"

namespace sidh::detail::ctidh {

/// The next step of a batch. Only `batch` and `has_succeeded` are public.
struct Step {
  /// Its first prime with an exponent left, or else a dummy on its least.
  static Step next_of(const Batch& batch, std::span<const std::uint8_t> exponents) {
    Step step;
    step.batch = &batch;
    for (std::size_t k = batch.size(); k-- > 0;) {
      const std::uint8_t exponent = exponents[batch.first() + k];
      const Choice has_work = !Choice::is_zero(exponent);
      step.index ^= has_work.mask() & (step.index ^ k);
      step.is_real = step.is_real | has_work;
      step.on_twist = is_negative(exponent) | (step.on_twist & !has_work);
    }
    step.degree = batch.pick(step.index, 0, batch.size());
    return step;
  }

  /// Moves its exponent towards zero.
  void deduct_from(std::span<std::uint8_t> exponents) const {
    for (std::size_t k = 0; k < batch->size(); ++k) {
      std::uint8_t& exponent = exponents[batch->first() + k];
      exponent = static_cast<std::uint8_t>(exponent -
                                           negated_if(on_twist, (is_real & is_same(k, index)).mask() & 1));
    }
  }

  const Batch* batch = nullptr;
  std::uint64_t index = 0;
  Choice is_real;
  Choice on_twist;
  Degree degree{};
  bool has_succeeded = false;
};

/// The points that serve the steps before `end`: one on the curve and then one on its twist.
template <Field G>
struct Carried {
  /// For a single step: the point of its sign alone.
  [[gnu::noinline]] void narrow(Choice on_twist) {
    if (is_narrow) return;
    is_narrow = true;
    points[0] = Point<G>::select(on_twist, repeated(points.back(), 1), repeated(points[0], 0));
  }

  [[nodiscard]] std::span<Point<G>> in_use() {
    return std::span{points}.first(is_narrow ? 1 : points.size());
  }

  [[gnu::noinline]] void remove_prime(const Curve<G>& curve, const HiddenChain& chain) {
    for (Point<G>& p : in_use()) p = without_prime(curve, p, chain);
  }

  std::array<Point<G>, 2 / lanes_in<G>> points;
  std::size_t end = 0;
  bool is_narrow = false;
};

/// A ChainModel for the steps of one round.
template <Field G>
struct Round {
  [[gnu::noinline]] Carried<G> multiply(Carried<G> p, std::size_t first, std::size_t last) const {
    p.end = first;
    if (first == next + 1) p.narrow(steps[next].on_twist);
    for (std::size_t k = first; k < last; ++k) p.remove_prime(curve, steps[k].degree.chain);
    return p;
  }

  void step(Carried<G> kernel, std::size_t index, std::span<Carried<G>> waiting) {
    Step& step = steps[index];
    kernel.narrow(step.on_twist);
    std::size_t begin = next = index + 1;
    for (std::size_t k = waiting.size(); k-- > 0; begin = waiting[k].end) {
      if (waiting[k].end == begin + 1) waiting[k].narrow(steps[begin].on_twist);
    }

    std::array<std::uint8_t, 16> toss{};
    random(toss);
    const Choice coin = step.batch->coin(step.degree.ell, limbs_from_bytes<2>(toss));
    step.has_succeeded = (coin & !kernel.points[0].z.is_zero()).reveal();
    if (step.has_succeeded) take(step, kernel.points[0], waiting);
    for (Carried<G>& carried : waiting) carried.remove_prime(curve, step.degree.chain);
  }

  [[gnu::noinline]] void take(const Step& step, const Point<G>& kernel, std::span<Carried<G>> waiting) {
    const Matryoshka<G> isogeny{curve, kernel, step.batch->grid(), step.degree.terms};
    for (Carried<G>& carried : waiting) {
      for (Point<G>& p : carried.in_use())
        p = Point<G>::select(step.is_real, isogeny.image(p, carried.is_narrow), p);
    }
    curve = Curve<G>::select(step.is_real, isogeny.codomain(step.batch->padded(step.degree.ell)), curve);
  }

  Curve<G>& curve;
  std::span<Step> steps;
  RandomStream& random;
  std::size_t next = 0;
};

/// G is Fp, or a PairedField on the same prime.
template <class Set, Field G>
class Action {
  using F = Fp<typename Set::Prime>;

 public:
  /// For exponents within their bounds. It is not_supersingular if the steps keep failing, as they never do
  /// on a valid curve.
  static Result<Curve<F>> act(const Curve<F>& start, std::span<const std::uint8_t> secret,
                              RandomStream& random) {
    const std::vector<Batch>& batches = tables().batches;
    SecretVector<std::uint8_t> exponents(secret.begin(), secret.end());
    std::vector<std::size_t> owed(Set::batch_bounds.begin(), Set::batch_bounds.end());
    Curve<G> curve{Unchecked{}, G{start.a_plus_2c()}, G{start.a_minus_2c()}};

    for (std::size_t round = 0; round < most_rounds; ++round) {
      const Curve<F> plain = in_lane(curve, 0);
      std::vector<const Batch*> owing;
      for (std::size_t b = 0; b < batches.size(); ++b) {
        if (owed[b] > 0) owing.push_back(&batches[b]);
      }
      if (owing.empty()) return plain;

      const Schedule schedule{owing};
      SecretVector<Step> steps;
      steps.reserve(owing.size());
      for (const std::size_t k : schedule.order()) steps.push_back(Step::next_of(*owing[k], exponents));

      Carried<G> points = random_points(plain, random);
      keep_only(points, curve, steps, owed);
      traverse(Round<G>{curve, steps, random}, points, schedule.strategy());
      for (const Step& step : steps) {
        if (!step.has_succeeded) continue;
        step.deduct_from(exponents);
        --owed[static_cast<std::size_t>(step.batch - batches.data())];
      }
    }
    return Error::not_supersingular;
  }

 private:
  /// Even on a toy prime, where Elligator is far from uniform, a step succeeds once in five times.
  static constexpr std::size_t most_rounds = 1000 + 20 * std::ranges::max(Set::batch_bounds);

  struct Tables {
    static Natural cofactor_value() {
      Natural rest = F::characteristic() + 1;
      for (const std::uint32_t ell : Set::degrees) rest /= ell;
      return rest;
    }

    std::vector<Batch> batches = batches_of<Set>(lanes_in<G>);
    Smooth<std::vector<Limb>> cofactor{cofactor_value().words()};
  };

  /// They are never destroyed, so that they serve after main().
  static const Tables& tables() {
    static const auto* const shared = new Tables;
    return *shared;
  }

  /// Their orders divide the product of the primes. Each has a call of Elligator to itself, since the two
  /// points of one call are related: on the starting curve they even have the same order.
  [[gnu::noinline]] static Carried<G> random_points(const Curve<F>& curve, RandomStream& random) {
    const auto drawn = [&] {
      while (true) {
        if (const auto points = elligator(curve, F::random(random))) return *points;
      }
    };
    const auto cleared = [&](const Point<F>& p) {
      const auto [x, z] = smooth_multiple(curve, p, tables().cofactor);
      return Point<G>{G{x}, G{z}};
    };
    const Point<G> on_curve = cleared(drawn().on_curve);
    Carried<G> carried;
    carried.points.back() = cleared(drawn().on_twist);
    carried.points[0] = filling_lanes(on_curve, carried.points.back());
    return carried;
  }

  /// Removes every prime but those of the steps. Of a batch with a step, the k-th to go is its prime k or k
  /// + 1.
  static void keep_only(Carried<G>& points, const Curve<G>& curve, std::span<const Step> steps,
                        std::span<const std::size_t> owed) {
    for (std::size_t b = 0; b < owed.size(); ++b) {
      if (owed[b] > 0) continue;
      for (const Degree& degree : tables().batches[b].degrees()) points.remove_prime(curve, degree.chain);
    }
    for (const Step& step : steps) {
      for (std::size_t k = 0; k + 1 < step.batch->size(); ++k)
        points.remove_prime(curve, step.batch->pick(k + 1 + is_below(k, step.index).mask(), k, k + 2).chain);
    }
    points.end = steps.size();
  }
};

}  // namespace sidh::detail::ctidh

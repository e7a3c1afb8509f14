// Rows for what a prime alone gives: fields, curves and single isogenies.
#pragma once

#include <string>
#include <type_traits>

#include <sidh/sidh.hpp>

#include "rows.hpp"

namespace sidh::bench {

/// These take constant time, so any values will do.
template <class Prime>
void add_arithmetic_on(Rows& rows, const std::string& set) {
  using F = Fp2<Prime>;
  const auto add = [&](const char* operation, std::size_t times, auto work) {
    rows.push_back(
        {set, std::string{backend_name<Prime>()}, operation, [=] { return repeated(times, work); }});
  };
  const F a = F::random();
  const F b = F::random();
  const Curve<F> curve{detail::Unchecked{}, a, b};
  const Point<F> point{b, a};

  add("fp_multiply", 64, [x = a.real(), y = b.real()] { return x * y; });
  add("fp2_add", 64, [=] { return a + b; });
  add("fp2_multiply", 64, [=] { return a * b; });
  add("fp2_square", 64, [=] { return a.square(); });
  add("fp2_inverse", 1, [=] { return a.inverse(); });
  add("fp2_sqrt", 1, [square = a.square()] { return square.sqrt(); });
  add("point_double", 8, [=] { return curve.doubled(point); });
  add("point_triple", 8, [=] { return curve.tripled(point); });
  add("three_point_ladder_bit", 1,
      [=] { return three_point_ladder(curve, Basis<F>{a, b, a}, Prime::modulus); });
  rows.back().prepare = [whole = rows.back().prepare] {
    return Job{whole().run, 64 * Prime::modulus.size()};
  };
  add("isogeny3_curve", 8, [=] { return detail::ThreeIsogeny<F>{point}.codomain(); });
  add("isogeny3_point", 8, [=, isogeny = detail::ThreeIsogeny<F>{point}] { return isogeny(point); });
  add("isogeny4_curve", 8, [=] { return detail::FourIsogeny<F>{point}.codomain(); });
  add("isogeny4_point", 8, [=, isogeny = detail::FourIsogeny<F>{point}] { return isogeny(point); });
}

/// Calls work(backend) for each backend of the prime that runs here below the best one.
template <class Prime, class Work>
void for_each_lesser_backend(Work work) {
  using detail::Backend;
  if constexpr (detail::has_ifma<Prime>) {
    if (detail::use_ifma()) work(std::integral_constant<Backend, Backend::adx>{});
  }
  if constexpr (detail::has_assembly<Prime>) {
    if (detail::use_adx()) work(std::integral_constant<Backend, Backend::portable>{});
  }
}

/// On each backend that runs here.
template <class Prime>
void add_arithmetic(Rows& rows, const std::string& set) {
  add_arithmetic_on<Prime>(rows, set);
  for_each_lesser_backend<Prime>(
      [&](auto best) { add_arithmetic_on<detail::LimitedPrime<Prime, best.value>>(rows, set); });
}

}  // namespace sidh::bench

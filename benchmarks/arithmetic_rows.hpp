// Rows for what a prime alone gives: fields, curves and single isogenies.
#pragma once

#include <string>
#include <type_traits>

#include <sidh/sidh.hpp>

#include "../tests/support/backends.hpp"
#include "rows.hpp"

namespace sidh::bench {

/// The vector unit that a ladder or a single chain runs on, or else the scalar backend.
template <class Prime>
std::string walk_name() {
  return detail::on_fastest_field<Fp2<Prime>>([]<class G>(std::type_identity<G>) {
    if constexpr (detail::InLanes<G>) return std::string{G::Unit::name};
    return std::string{backend_name<Prime>()};
  });
}

/// These take constant time, so any values will do.
template <class Prime>
void add_arithmetic_on(Rows& rows, const std::string& set) {
  using F = Fp2<Prime>;
  const auto add = [&](const std::string& operation, std::size_t times, auto work) {
    rows.push_back(
        {set, std::string{backend_name<Prime>()}, operation, [=] { return repeated(times, work); }});
  };
  const F a = F::random();
  const F b = F::random();
  const Curve<F> curve{detail::Unchecked{}, a, b};
  const Point<F> point{b, a};

  const auto add_field = [&](const std::string& field, const auto& x, const auto& y) {
    add(field + "_add", 64, [=] { return x + y; });
    add(field + "_multiply", 64, [=] { return x * y; });
    add(field + "_square", 64, [=] { return x.square(); });
    add(field + "_inverse", 1, [=] { return x.inverse(); });
    add(field + "_sqrt", 1, [square = x.square()] { return square.sqrt(); });
    add(field + "_is_square", 1, [=] { return x.is_square(); });
  };
  add_field("fp", a.real(), b.real());
  add_field("fp2", a, b);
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

/// On each backend that runs here.
template <class Prime>
void add_arithmetic(Rows& rows, const std::string& set) {
  add_arithmetic_on<Prime>(rows, set);
  test::for_each_lesser_backend<Prime>(
      [&]<class Backend>(Backend) { add_arithmetic_on<test::PrimeOn<Prime, Backend>>(rows, set); });
}

}  // namespace sidh::bench

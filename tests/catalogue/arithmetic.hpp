// Entering a prime's fields and isogeny chains in the catalogue.
#pragma once

#include <algorithm>
#include <array>
#include <string>

#include <sidh/sidh.hpp>

#include "catalogue.hpp"

namespace sidh::test {

template <class Prime, class F, std::size_t Degree>
class FieldAdapter {
  using Ring = detail::LimbRing<Prime, Degree>;
  using Loosest = detail::Unreduced<F, Ring, Ring::operand_limit>;

 public:
  static FieldApi api(const std::string& name) {
    return {name,
            std::string{backend_name<Prime>()},
            Degree,
            {Prime::modulus.begin(), Prime::modulus.end()},
            Prime::nonresidue,
            Ring::reduced_bound,
            Ring::operand_limit,
            apply,
            [](const Limbs& a) { return element(a).is_square().reveal(); },
            [](const Limbs& a) { return element(a).is_square_vartime(); },
            [](const Limbs& a) { return joined({element(a).to_bytes()}); },
            [](ByteView bytes) { return limbs_of(F::from_bytes(bytes)); }};
  }

 private:
  static Loosest loose(const Limbs& limbs) {
    Loosest value;
    std::copy_n(limbs.begin(), value.raw.size(), value.raw.begin());
    return value;
  }

  static F element(const Limbs& limbs) { return F{detail::RawKey{}, loose(limbs).raw}; }

  static Result<Limbs> limbs_of(const Result<F>& value) {
    if (!value) return value.error();
    const auto& raw = value->raw(detail::RawKey{});
    return Limbs{raw.begin(), raw.end()};
  }

  static Result<F> compute(Operation operation, const Limbs& left, const Limbs& right) {
    const F a = element(left);
    const F b = element(right);
    switch (operation) {
      case Operation::add: return a + b;
      case Operation::subtract: return a - b;
      case Operation::negate: return -a;
      case Operation::multiply: return a * b;
      case Operation::square: return a.square();
      case Operation::invert: return a.inverse();
      case Operation::sqrt: return a.sqrt();
      case Operation::multiply_unreduced: return loose(left) * loose(right);
      case Operation::square_unreduced: return loose(left).square();
      case Operation::reduce: return static_cast<F>(loose(left));
      case Operation::lazy_expression: break;
    }
    return (detail::lazy(a) + b + a + b + a) * (detail::lazy(a) - b - b - b);
  }

  static Result<Limbs> apply(Operation operation, const Limbs& a, const Limbs& b) {
    return limbs_of(compute(operation, a, b));
  }
};

template <class Prime>
void add_fields_on_best_backend(Catalogue& catalogue, const std::string& name) {
  catalogue.fields.push_back(FieldAdapter<Prime, Fp<Prime>, 1>::api(name));
  catalogue.fields.push_back(FieldAdapter<Prime, Fp2<Prime>, 2>::api(name));
}

/// Fp and Fp2, on each backend that the prime has.
template <class Prime>
void add_fields(Catalogue& catalogue, const std::string& name) {
  add_fields_on_best_backend<Prime>(catalogue, name);
  for_each_lesser_backend<Prime>(
      [&]<class Backend>(Backend) { add_fields_on_best_backend<PrimeOn<Prime, Backend>>(catalogue, name); });
}

template <unsigned Ell, Field F>
Result<Quotient> quotient(ByteView coefficient, ByteView kernel, std::size_t e, ByteView point) {
  std::array points{Point<F>{*F::from_bytes(point)}};
  const auto curve = *Curve<F>::from_coefficient(*F::from_bytes(coefficient));
  const auto codomain = isogeny_chain<Ell>(curve, Point<F>{*F::from_bytes(kernel)}, e, points);
  if (!codomain) return codomain.error();
  const auto image = points[0].abscissa();
  return Quotient{joined({codomain->j_invariant().to_bytes()}), joined({codomain->coefficient().to_bytes()}),
                  image ? joined({image->to_bytes()}) : Bytes{}};
}

/// The fields, and chains of the given degrees.
template <class Prime, unsigned... Ell>
void add_prime(Catalogue& catalogue, const std::string& expression) {
  add_fields<Prime>(catalogue, expression);
  (catalogue.chains.push_back({expression, Ell, quotient<Ell, Fp2<Prime>>}), ...);
}

}  // namespace sidh::test

// Random elements and ideals of O0 with a given norm. Nothing here factors that norm.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include "../core/random_stream.hpp"
#include "cornacchia.hpp"
#include "order.hpp"

namespace sidh {
namespace detail {

/// (z + wj)/2 has the norm m if |z|^2 = 4m - p|w|^2. So draw w until that is seen to be a sum of two squares
/// (Kohel, Lauter, Petit and Tignol 2014, section 3.2).
inline Result<Quaternion> represent_vartime(const QuaternionAlgebra& algebra, const Integer& m,
                                            RandomStream& random) {
  if (m < 1) return Error::out_of_range;
  if (m % algebra.prime() == 0) {  // then j divides every solution
    const auto rest = represent_vartime(algebra, m / algebra.prime(), random);
    return rest ? *rest * algebra(0, 0, 1) : rest;
  }
  const auto with = [&](const Gaussian& w) -> std::optional<Quaternion> {
    auto z = two_squares_vartime(4 * m - algebra.prime() * w.norm());
    if (!z) return std::nullopt;
    if (z->re.is_odd() != w.im.is_odd()) std::swap(z->re, z->im);  // which puts it in O0
    return Quaternion{{}, algebra, *z, w, 2};
  };

  // One of these in about as many as m has bits serves, and is then a multiple of no integer.
  const Integer bound = floor_root(4 * m / algebra.prime());
  for (std::size_t attempt = 0; attempt < 256 * m.bit_length() && attempt < 16 * bound * bound; ++attempt) {
    const Gaussian w{random.within(bound), random.within(bound)};
    if (w.re.is_odd() == w.im.is_odd() || gcd(w.re, w.im) != 1) continue;
    if (const auto found = with(w)) return *found;
  }
  // If m is not far above p, there are few w, and any will have to do.
  for (Integer c = 0; c <= bound && c < 256; c += 1) {
    for (Integer d = 0; d <= c; d += 1) {
      if (const auto found = with({c, d})) return *found;
    }
  }
  return Error::no_solution;
}

/// The cyclic left ideals of O0 with one norm n, which is prime to p.
///
/// Modulo n, the order is the 2 x 2 matrices. An element z + j whose norm is a multiple of n has the rank one
/// there, and its ideal is fixed by its kernel. A random unit on its right makes each kernel equally likely.
class CyclicIdeals {
 public:
  /// |z|^2 = -p modulo n, and modulo 4. It is found among numbers that are hardly longer than n.
  static CyclicIdeals of_norm_vartime(const QuaternionAlgebra& algebra, const Integer& n) {
    const Integer step = 4 * n / gcd(n, 4);
    for (Integer norm = modulo(-algebra.prime(), step);; norm += step) {
      // With an even real part, it would be twice an element of O0.
      if (const auto z = two_squares_vartime(norm))
        return {z->re.is_odd() ? algebra(z->re, z->im, 1) : algebra(z->im, z->re, 1), n};
    }
  }

  /// For an odd prime, one root does it.
  static CyclicIdeals of_prime_norm_vartime(const QuaternionAlgebra& algebra, const Integer& n) {
    for (Integer y = 0;; y += 1) {
      if (const auto x = root_modulo_vartime(-algebra.prime() - y * y, n)) return {algebra(*x, y, 1), n};
    }
  }

  Lattice random_vartime(RandomStream& random) const {
    const QuaternionAlgebra& algebra = singular_.algebra();
    while (true) {
      const auto any = [&] { return Gaussian{random.below(n_), random.below(n_)}; };
      const Quaternion first = any() * algebra(1);
      const Quaternion unit = first + any() * algebra(0, 1, 1, 0, 2);
      if (gcd(degree_of(unit), n_) == 1)
        return generated_ideal(standard_order(algebra), n_, {singular_ * unit});
    }
  }

 private:
  CyclicIdeals(const Quaternion& singular, const Integer& n) : singular_{singular}, n_{n} {}

  Quaternion singular_;
  Integer n_;
};

inline Result<Lattice> cyclic_ideal_vartime(const QuaternionAlgebra& algebra, const Integer& n,
                                            RandomStream& random) {
  if (n < 1 || n % algebra.prime() == 0) return Error::out_of_range;
  return CyclicIdeals::of_norm_vartime(algebra, n).random_vartime(random);
}

}  // namespace detail

/// A random element of O0 with the reduced norm m. If m is prime to p and has 20 bits more, there is one, and
/// it is a multiple of no integer. For a smaller m the result may be no_solution. It is out_of_range unless m
/// is positive.
template <RandomSource Random = SystemRandom>
Result<Quaternion> represent_integer_vartime(const QuaternionAlgebra& algebra, const Integer& m,
                                             Random&& random = {}) {
  auto stream = detail::RandomStream::from(random);
  return detail::represent_vartime(algebra, m, stream);
}

/// Uniform among the left ideals of O0 whose isogeny is cyclic of degree n. It is out_of_range unless n is
/// positive and prime to p.
template <RandomSource Random = SystemRandom>
Result<Lattice> random_ideal_vartime(const QuaternionAlgebra& algebra, const Integer& n,
                                     Random&& random = {}) {
  auto stream = detail::RandomStream::from(random);
  return detail::cyclic_ideal_vartime(algebra, n, stream);
}

}  // namespace sidh

// Whether a number is a square modulo p: its Jacobi symbol, by division steps (Hamburg, ePrint
// 2021/1271).
//
// The symbol (g / |f|) starts as (x / p) and ends as (0 / 1) = 1. On the way it changes sign
//
//   1. at each halving, if f is 3 or 5 modulo 8;
//   2. at each swap that takes f from 1 to 3 modulo 4, by quadratic reciprocity;
//   3. at each swap that takes f from positive to negative, by the same law.
//
// A pack sees only the low bits of f, which settle the first two rules. For the third, write f as
// u f0 + v g0. Every step has a positive determinant, so the vector (u, v) only ever turns
// anticlockwise from (1, 0), by less than a half turn at a time. Each half turn changes the sign of v
// once, at its very end, and that of any other combination of u and v once too. So if v has changed
// sign n times, f has done so n or n + 1 times, and the sign of the new f tells which.
//
// That argument is used twice: from the v of each pack to the v of its round, and from there to f.
// (v is zero until the first swap, which counts as positive, and never afterwards.)
#pragma once

#include <cstddef>
#include <cstdint>

#include "../core/choice.hpp"
#include "../core/limbs.hpp"
#include "divsteps.hpp"

namespace sidh::detail {

/// How often a number that began positive has changed sign. The count is right modulo 4.
class SignChanges {
 public:
  /// Adds n or n + 1, whichever agrees with the sign mask of the number's new value.
  void add(std::int64_t n, std::int64_t sign) {
    count_ += n;
    count_ += (count_ ^ sign) & 1;
  }

  [[nodiscard]] std::int64_t count() const { return count_; }
  /// The changes from positive to negative, which are the first, the third, and so on.
  [[nodiscard]] std::int64_t falls() const { return (count_ + 1) >> 1; }

 private:
  std::int64_t count_ = 0;
};

/// An observer of Divsteps that applies the three rules.
class JacobiSign {
 public:
  void step(std::int64_t half_f, std::int64_t changed) {
    halvings_ ^= half_f;
    rises_ ^= half_f & changed;
  }

  void pack(const Transition& of_pack, const Transition& of_round) {
    // The top bit of the packed word is the sign of v. So that bit of rises_ has counted the falls
    // of v modulo 2, and a rise has followed each, except the last if v is still negative.
    of_v_.add(2 * (rises_ >> 63) + (of_pack.v >> 63), of_round.v >> 63);
    rises_ &= 1;
  }

  void round(std::int64_t f_sign) {
    of_f_.add(of_v_.count(), f_sign);
    of_v_ = {};
  }

  Choice is_positive() const {
    return !Choice::from_bit(static_cast<Limb>(halvings_ ^ (halvings_ >> 1) ^ rises_ ^ of_f_.falls()));
  }

 private:
  std::int64_t halvings_ = 0;  // f is 3 or 5 modulo 8 if the two low bits of half_f differ
  std::int64_t rises_ = 0;  // for each bit of half_f, whether it has gone from 0 to 1 an odd number of times
  SignChanges of_v_;
  SignChanges of_f_;
};

/// For 0 <= x < p. Zero counts as a square.
template <class Prime, class Value>
[[gnu::noinline]] Choice is_residue(const Value& x) {
  Divsteps<Prime> steps{x};
  JacobiSign sign;
  for (std::size_t round = 0; round < Divsteps<Prime>::rounds; ++round) steps.advance(sign);
  return sign.is_positive() | is_zero(x);
}

/// The same, but it stops once g = 0.
template <class Prime, class Value>
[[gnu::noinline]] bool is_residue_vartime(const Value& x) {
  Divsteps<Prime> steps{x};
  JacobiSign sign;
  while (!steps.is_finished_vartime()) steps.advance(sign);
  return sign.is_positive().reveal();
}

}  // namespace sidh::detail

// From a left ideal I of O0 to its isogeny phi, on all of E0[2^f]. Here e = f - 2.
//
// **Directly** (Page and Robert's Clapoti). An element m of I is phi followed by the dual of another isogeny
// between the same curves. Let m1 and m2 give two such, phi1 and phi2, whose degrees d and 2^e - d are odd.
// Then theta = m2 conj(m1)/nrd(I) is phi1 followed by the dual of phi2. It is an endomorphism of E0, which we
// can evaluate. So Kani's lemma gives phi1, and phi = phi1 m1/d.
//
// **By a response** (Basso et al.'s SQIsign2D-West). Let an isogeny to another curve, the *commitment*, be
// known. A short isogeny sigma from that curve to the wanted one has some odd degree q. Follow it by a random
// one of degree 2^e - q. The whole way from E0 ends on a random curve, so it can be translated directly, and
// Kani's lemma gives sigma. That is how SQIsign signs. It also reaches the special curves for which there are
// no m1 and m2.
#pragma once

#include <cstddef>
#include <optional>

#include "../quaternion/norm_equation.hpp"
#include "../quaternion/reduction.hpp"
#include "../quaternion/sampling.hpp"
#include "action.hpp"
#include "diamond.hpp"

namespace sidh::detail {

/// An isogeny from E0, as a matrix on E0[2^f] followed by an isogeny of odd degree that takes P0, Q0 to
/// `image`. Its users have matrices of their own to apply, so this one is not yet applied to the points.
template <Field F>
struct TorsionMap {
  BasisImage<F> image;
  TorsionMatrix matrix;
};

template <Field F>
struct Commitment {
  EquivalentIdeal ideal;  // of odd norm
  TorsionMap<F> map;
};

/// The images of the commitment's basis, multiplied down to the order 2^(e + 2).
template <Field F>
struct ResponseImages {
  TorsionMap<F> target;     // under sigma. With the matrix, it is the target's own isogeny on that torsion
  BasisImage<F> auxiliary;  // under an isogeny of degree 2^e - q
};

template <QuadraticField F>
class Translator {
 public:
  // The norm equation takes about c f attempts, and has about 2^(f/4)/c^(1/4) to draw on.
  static constexpr unsigned cofactor_limit = 1024;
  static constexpr std::size_t least_exponent = 48;

  /// It is unsupported_prime unless p = c 2^f - 1 within those limits.
  static Result<Translator> for_prime_vartime(const QuaternionAlgebra& algebra, LegFunction<F> run_leg) {
    const Natural points = algebra.prime().magnitude() + 1;
    const std::size_t f = trailing_zeros_vartime(points);
    const Natural c = points >> f;
    if (f < least_exponent || c >= cofactor_limit) return Error::unsupported_prime;
    return Translator{algebra, c, f, run_leg};
  }

  [[nodiscard]] const TorsionAction<F>& action() const SIDH_DETAIL_VIEWED { return action_; }

  /// For any left ideal of O0. It draws from `random` only for a special class.
  TorsionMap<F> translate_vartime(const Lattice& ideal, RandomStream& random) const {
    const ReducedIdeal reduced{ideal};
    if (const auto map = directly_vartime(reduced)) return *map;
    // A norm of about p gives a class that is random enough. This one needs no search: it is the norm of 1 +
    // j.
    const auto ideals = CyclicIdeals::of_norm_vartime(algebra_, algebra_.prime() + 1);
    const Integer bound = floor_root(algebra_.prime()) << 6;
    while (true) {
      const Commitment<F> commitment = commit_vartime(ideals, random);
      if (const auto images = respond_vartime(commitment, reduced, action_.exponent() - 2, bound, random))
        return images->target;
    }
  }

  /// To the codomain of a random one of these ideals, if that can be translated directly, as nearly all can.
  Commitment<F> commit_vartime(const CyclicIdeals& ideals, RandomStream& random,
                               bool (*is_wanted)(const Integer& norm) = is_odd) const {
    while (true) {
      const EquivalentIdeal small =
          ReducedIdeal{ideals.random_vartime(random)}.equivalent_vartime(random, is_wanted);
      if (const auto map = directly_vartime(ReducedIdeal{small.ideal})) return {small, *map};
    }
  }

  /// sigma is uniform among the isogenies to the target's codomain whose degree is odd and below the bound,
  /// and the auxiliary isogeny is uniform among the cyclic ones. The bound lies between 16 sqrt(p) and 2^e,
  /// and e is at most f - 2. It fails about as rarely as a random class is special.
  std::optional<ResponseImages<F>> respond_vartime(const Commitment<F>& commitment,
                                                   const ReducedIdeal& target, std::size_t e,
                                                   const Integer& bound, RandomStream& random) const {
    // With J equivalent to the target, an element of conj(J) I_com is the commitment, sigma, and the dual of
    // J's isogeny.
    const EquivalentIdeal any =
        target.equivalent_vartime(random, [](const Integer& /*norm*/) { return true; });
    const auto response =
        random_odd_element_vartime(any.ideal.conjugate() * commitment.ideal.ideal, bound, random);
    if (!response) return std::nullopt;
    const Integer& q = response->degree;
    const Integer rest = (Integer{1} << e) - q;

    // J must be prime to the auxiliary ideal. To draw sigma again would bias it, so it is J that changes.
    const EquivalentIdeal j =
        target.equivalent_vartime(random, [&](const Integer& norm) { return gcd(norm, 2 * rest) == 1; });
    const Quaternion alpha = j.beta * any.beta.inverse() * response->element;
    const Lattice auxiliary = CyclicIdeals::of_norm_vartime(algebra_, rest).random_vartime(random);
    const auto whole = directly_vartime(ReducedIdeal{j.ideal.intersection(auxiliary)});
    if (!whole) return std::nullopt;

    // Back along the commitment, round alpha, and out along the whole way. That takes J's isogeny there and
    // back.
    const TorsionMatrix round = action_.matrix_of(alpha) * commitment.map.matrix.inverse();
    const TorsionMatrix quotient = (whole->matrix * round).truncated(e + 2) / (j.norm * q);
    const auto images =
        complete_diamond_vartime(lowered(commitment.map.image, e + 2),
                                 image_vartime(lowered(whole->image, e + 2), quotient), e, run_leg_);
    if (!images) return std::nullopt;
    return ResponseImages<F>{{(*images)[0], round.inverse() * action_.matrix_of(j.beta)}, (*images)[1]};
  }

 private:
  Translator(const QuaternionAlgebra& algebra, const Natural& c, std::size_t f, LegFunction<F> run_leg)
      : algebra_{algebra},
        action_{c, f},
        attempts_{8 * (static_cast<std::size_t>(c.words()[0]) + 4) * f},
        run_leg_{run_leg} {}

  static bool is_odd(const Integer& n) { return n.is_odd(); }

  [[nodiscard]] std::optional<TorsionMap<F>> directly_vartime(const ReducedIdeal& ideal) const {
    const std::size_t e = action_.exponent() - 2;
    const auto pair = solve_norm_equation_vartime(ideal, e, attempts_);
    if (!pair) return std::nullopt;
    const auto& [m1, m2, d] = *pair;
    const TorsionMatrix theta = action_.matrix_of(m2 * m1.conjugate() / ideal.norm());
    const auto images =
        complete_diamond_vartime(action_.basis(), image_vartime(action_.basis(), theta / d), e, run_leg_);
    if (!images) return std::nullopt;
    return TorsionMap<F>{(*images)[0], action_.matrix_of(m1) / d};
  }

  /// A basis of order 2^f, multiplied down to the order 2^e.
  [[nodiscard]] LiftedBasis<F> lowered(const BasisImage<F>& image, std::size_t e) const {
    return doubled(lift_basis(image.curve, image.basis), action_.exponent() - e);
  }

  QuaternionAlgebra algebra_;
  TorsionAction<F> action_;
  std::size_t attempts_;
  LegFunction<F> run_leg_;
};

}  // namespace sidh::detail

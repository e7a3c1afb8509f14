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
#include "../quaternion/response.hpp"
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
  Lattice ideal;  // of odd norm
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
  using NormTest = bool (*)(const Integer& norm);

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

  /// For any left ideal of O0. It draws from `random` only if that cannot be translated directly, as a
  /// special class cannot, nor about one random class in 10,000.
  TorsionMap<F> translate_vartime(const Lattice& ideal, RandomStream& random) const {
    if (const auto map = directly_vartime(ideal)) return *map;

    const ReducedIdeal reduced{ideal};
    const std::size_t e = action_.exponent() - 2;
    // This norm gives a class that is random enough, and needs no search: it is that of 1 + j.
    const auto ideals = CyclicIdeals::of_norm_vartime(algebra_, algebra_.prime() + 1);
    const Integer bound = floor_root(algebra_.prime()) << 6;
    while (true) {
      const EquivalentIdeal small = random_small_vartime(ideals, random, is_odd);
      const auto response = random_response_vartime(small.ideal, reduced, e, bound, random);
      const auto map = response ? directly_vartime(small.ideal) : std::nullopt;
      const auto whole = map ? directly_vartime(response->whole_way) : std::nullopt;
      const auto images = whole ? images_vartime(*map, *response, *whole, e) : std::nullopt;
      if (images) return images->target;
    }
  }

  // A scheme's curves must be uniform. So unlike the search above, these two pass over no ideal that is hard
  // to translate.

  /// To the codomain of a random one of these ideals.
  Commitment<F> commit_vartime(const CyclicIdeals& ideals, RandomStream& random,
                               NormTest is_wanted = is_odd) const {
    const EquivalentIdeal small = random_small_vartime(ideals, random, is_wanted);
    return {small.ideal, translate_vartime(small.ideal, random)};
  }

  /// As random_response_vartime() says, for an e up to f - 2. It also fails if the last chain meets a
  /// product.
  std::optional<ResponseImages<F>> respond_vartime(const Commitment<F>& commitment,
                                                   const ReducedIdeal& target, std::size_t e,
                                                   const Integer& bound, RandomStream& random) const {
    const auto response = random_response_vartime(commitment.ideal, target, e, bound, random);
    if (!response) return std::nullopt;
    return images_vartime(commitment.map, *response, translate_vartime(response->whole_way, random), e);
  }

 private:
  Translator(const QuaternionAlgebra& algebra, const Natural& c, std::size_t f, LegFunction<F> run_leg)
      : algebra_{algebra},
        action_{c, f},
        attempts_{8 * (static_cast<std::size_t>(c.words()[0]) + 4) * f},
        run_leg_{run_leg} {}

  static bool is_odd(const Integer& n) { return n.is_odd(); }

  [[gnu::noinline]] static EquivalentIdeal random_small_vartime(const CyclicIdeals& ideals,
                                                                RandomStream& random, NormTest is_wanted) {
    return ReducedIdeal{ideals.random_vartime(random)}.equivalent_vartime(random, is_wanted);
  }

  [[nodiscard]] std::optional<TorsionMap<F>> directly_vartime(const Lattice& ideal) const {
    const std::size_t e = action_.exponent() - 2;
    const ReducedIdeal reduced{ideal};
    const auto pair = solve_norm_equation_vartime(reduced, e, attempts_);
    if (!pair) return std::nullopt;
    const auto& [m1, m2, d] = *pair;
    const TorsionMatrix theta = action_.matrix_of(m2 * m1.conjugate() / reduced.norm());
    const auto images =
        complete_diamond_vartime(action_.basis(), image_vartime(action_.basis(), theta / d), e, run_leg_);
    if (!images) return std::nullopt;
    return TorsionMap<F>{(*images)[0], action_.matrix_of(m1) / d};
  }

  /// The whole way after alpha is the commitment, sigma and the auxiliary isogeny, times the norm of J.
  [[nodiscard]] std::optional<ResponseImages<F>> images_vartime(const TorsionMap<F>& commitment,
                                                                const Response& response,
                                                                const TorsionMap<F>& whole_way,
                                                                std::size_t e) const {
    const TorsionMatrix round = action_.matrix_of(response.alpha) * commitment.matrix.inverse();
    const TorsionMatrix quotient =
        (whole_way.matrix * round).truncated(e + 2) / (response.j.norm * response.degree);
    const auto images =
        complete_diamond_vartime(lowered(commitment.image, e + 2),
                                 image_vartime(lowered(whole_way.image, e + 2), quotient), e, run_leg_);
    if (!images) return std::nullopt;
    return ResponseImages<F>{{(*images)[0], round.inverse() * action_.matrix_of(response.j.beta)},
                             (*images)[1]};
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

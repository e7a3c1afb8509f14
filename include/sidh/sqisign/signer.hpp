// Making the keys and the signatures of SQIsign 3.0. verify.hpp outlines the scheme, and
// deuring/translator.hpp has the mathematics of a response.
//
// The secret is an isogeny from E0, as an ideal. Through it the signer pulls the challenge's kernel back to
// E0. So the signer has an ideal for the way to the challenge curve, and can find any isogeny between that
// and the committed one.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "../deuring/translator.hpp"
#include "verify.hpp"

namespace sidh::detail::sqisign {

template <QuadraticField F>
class Signer {
 public:
  /// For the level of F's prime. It computes what all keys share.
  Signer(const Level& level, LegFunction<F> run_leg)
      : level_{level},
        algebra_{{}, level.prime()},
        translator_{*Translator<F>::for_prime_vartime(algebra_, run_leg)},
        ideals_{CyclicIdeals::of_prime_norm_vartime(algebra_, level.mixing_norm())} {}

  /// The secret key, which begins with the public one.
  void generate_vartime(std::span<std::uint8_t> out, RandomStream& random) const {
    // An ideal of prime norm has the form that a key needs unless it is principal, as 1 in p/12 is.
    const Commitment<F> secret = translator_.commit_vartime(ideals_, random, is_prime);
    write_key_vartime(out, secret.ideal, secret.map);
  }

  /// Whether the ideal of a well-formed key gives the rest of it.
  [[nodiscard]] bool is_consistent_vartime(Bytes key) const {
    const Lattice ideal = SecretKey<F>::read_vartime(level_, algebra_, key)->ideal;
    RandomStream repeatable;
    SecretVector<std::uint8_t> again(key.size());
    write_key_vartime(again, ideal, translator_.translate_vartime(ideal, repeatable));
    return equal_bytes(again, key).reveal();
  }

  /// The errors are those of reading the key, and mismatched_key if its parts do not give a valid signature.
  Result<void> sign_vartime(std::span<std::uint8_t> out, Bytes key_bytes, Bytes message,
                            RandomStream& random) const {
    const auto key = SecretKey<F>::read_vartime(level_, algebra_, key_bytes);
    if (!key) return key.error();
    const std::size_t e = level_.response_bits;
    while (true) {  // a second round has a chance of about 2^-60
      const Commitment<F> commitment = translator_.commit_vartime(ideals_, random);
      const F committed = canonical_vartime(commitment.map.image.curve).a;
      const std::vector<std::uint8_t> challenge =
          hashed_challenge(level_, key->public_key, committed, message);

      const Row<2> kernel = key->matrix({1, integer_from_bytes(challenge)});
      const ReducedIdeal target{key->ideal.intersection(
          translator_.action().ideal_of_kernel(algebra_, kernel, level_.challenge_bits))};
      const auto images = translator_.respond_vartime(commitment, target, e, Integer{1} << (e - 1), random);
      if (!images) continue;

      // A damaged key, or a fault, leads to another curve than the verifier's. That must not be shown.
      const auto expected = challenge_curve_vartime(level_, key->public_key, challenge);
      if (!expected || expected->j_invariant() != images->target.image.curve.j_invariant())
        return Error::mismatched_key;

      const Published challenged = published_vartime(images->target.image, 0, e + extra_bits);
      const Published auxiliary = published_vartime(images->auxiliary, 0, e + extra_bits);
      Writer writer{level_, out};
      writer.coefficient(auxiliary.a);
      writer.matrix(challenged.matrix * auxiliary.matrix.inverse(), e + extra_bits);
      writer.put(challenge);
      writer.put(std::array{auxiliary.hint, challenged.hint});
      return {};
    }
  }

 private:
  /// Of a random norm, for which a few rounds are plenty. Signing does not rely on the answer.
  static bool is_prime(const Integer& norm) { return is_probable_prime_vartime(norm, 6); }

  /// Two points in the verifier's terms: on the canonical model, and in its hinted basis.
  struct Published {
    F a;
    std::uint8_t hint;
    TorsionMatrix matrix;
  };

  // NOLINTBEGIN(bugprone-unchecked-optional-access): a supersingular curve has a model and a basis
  static CanonicalModel<F> canonical_vartime(const Curve<F>& curve) {
    return canonical_model_vartime(curve).value();
  }

  /// The points have the order 2^e after that many doublings.
  [[nodiscard]] Published published_vartime(const BasisImage<F>& image, std::size_t doublings,
                                            std::size_t e) const {
    const CanonicalModel<F> model = canonical_vartime(image.curve);
    const Curve<F> curve = *Curve<F>::from_coefficient(model.a);
    const std::uint8_t hint = hint_vartime(model.a);
    // The verifier chooses between P + R and P - R at its own order.
    const LiftedBasis<F> whole = hinted_pair_vartime(curve, level_.f, hint).value();
    const LiftedBasis<F> lower = doubled(whole, level_.f - e);
    const TorsionCoordinates<F> coordinates{basis_of_pair(whole, takes_sum_vartime(lower)), lower.p, e};

    const auto& [p, q, difference] = image.basis;
    const Basis<F> moved = to_basis(std::array{model.map({p}), model.map({q}), model.map({difference})});
    const auto [first, second] = *points_of_basis_vartime(whole.curve, moved);
    const LiftedBasis<F> points = doubled(LiftedBasis<F>{whole.curve, first, second}, doublings);
    return {model.a, hint, coordinates.matrix_vartime(points.p, points.q)};
  }
  // NOLINTEND(bugprone-unchecked-optional-access)

  void write_key_vartime(std::span<std::uint8_t> out, const Lattice& ideal, const TorsionMap<F>& map) const {
    const std::size_t e = level_.challenge_bits + extra_bits;
    const Published key = published_vartime(map.image, level_.f - e, e);
    Writer writer{level_, out};
    writer.coefficient(key.a);
    writer.put(std::array{key.hint});
    SecretKey<F>::write_ideal(writer, level_, ideal);
    writer.matrix((key.matrix * map.matrix).inverse(), level_.challenge_bits);
  }

  Level level_;
  QuaternionAlgebra algebra_;
  Translator<F> translator_;
  CyclicIdeals ideals_;
};

}  // namespace sidh::detail::sqisign

// Zero-knowledge identification (De Feo-Jao-Plut 2014, section 3.1). Its public key is an SIDH
// key, so it has been broken since 2022.
//
//        E ------> E/<S>        S is the prover's secret kernel, of Alice's degree.
//        |           |          R = P + [r]Q is a fresh kernel of Bob's degree.
//        v           v          The prover commits to the two lower curves, and then opens either
//      E/<R> ---> E/<S, R>      the two vertical isogenies or the lower one.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "exchange.hpp"

namespace sidh {

template <class Set>
class Identification {
  using Dh = Exchange<Set>;
  using F = detail::FieldOf<Set>;
  using AliceWalk = detail::PartyWalk<Set, Party::alice>;
  using BobWalk = detail::PartyWalk<Set, Party::bob>;
  using Nonce = typename Dh::BobSecretKey;

 public:
  using SecretKey = typename Dh::AliceSecretKey;
  using PublicKey = typename Dh::AlicePublicKey;
  using KeyPair = typename Dh::AliceKeyPair;

  /// The coefficient of E/<R> and the j-invariant of E/<S, R>.
  class Commitment : public detail::PublicValue<Commitment, 2 * F::size> {
   public:
    using Commitment::PublicValue::PublicValue;

    static Result<void> check(detail::Unchecked /*tag*/, detail::Bytes bytes) {
      return detail::check_elements<F>(bytes);
    }
  };

  /// One byte: 0 asks for the vertical isogenies, and 1 for the lower one.
  class Challenge : public detail::PublicValue<Challenge, 1> {
   public:
    using Challenge::PublicValue::PublicValue;

    static Challenge from_bit(bool bit) {
      return {detail::Unchecked{}, {std::array{static_cast<std::uint8_t>(bit)}}};
    }
    [[nodiscard]] bool bit() const { return this->bytes()[0] != 0; }

    static Result<void> check(detail::Unchecked /*tag*/, detail::Bytes bytes) {
      if (bytes[0] > 1) return Error::out_of_range;
      return {};
    }
  };

  /// To challenge 0, r and then zeros. To challenge 1, the abscissa of the image of S on E/<R>.
  /// from_bytes() checks only the length.
  class Response : public detail::PublicValue<Response, F::size> {
   public:
    using Response::PublicValue::PublicValue;
  };

  /// The prover's side of one round. Both answers together give the secret away, so a Prover cannot
  /// be copied, and answering uses it up.
  class Prover {
    using Answers = detail::SecretBytes<2 * Response::size>;

   public:
    Prover(detail::Unchecked /*tag*/, const Commitment& commitment, Answers answers)
        : commitment_{commitment}, answers_{std::move(answers)} {}
    Prover(const Prover&) = delete;
    Prover& operator=(const Prover&) = delete;
    Prover(Prover&& other) noexcept
        : commitment_{other.commitment_}, answers_{std::exchange(other.answers_, std::nullopt)} {}
    Prover& operator=(Prover&& other) noexcept {
      commitment_ = other.commitment_;
      answers_ = std::exchange(other.answers_, std::nullopt);
      return *this;
    }
    ~Prover() = default;

    [[nodiscard]] const Commitment& commitment() const SIDH_DETAIL_VIEWED { return commitment_; }

    /// Call it as std::move(prover).respond(challenge). A second call is out_of_turn.
    Result<Response> respond(const Challenge& challenge) && {
      if (!answers_) return Error::out_of_turn;
      const Response response{
          detail::Unchecked{},
          {answers_->bytes().subspan(challenge.bit() ? Response::size : 0, Response::size)}};
      answers_.reset();
      return response;
    }

   private:
    Commitment commitment_;
    std::optional<Answers> answers_;
  };

  /// Runs a chosen number of rounds, each of which halves an impostor's chance. One failed round,
  /// or one call out of turn, is final.
  class Verifier {
   public:
    Verifier(const PublicKey& key, std::size_t rounds) : key_{key}, rounds_left_{rounds} {
      if (rounds == 0) detail::fail<std::invalid_argument>("An identification needs at least one round.");
    }

    /// Opens a round.
    template <RandomSource Random = SystemRandom>
    Result<Challenge> challenge(const Commitment& commitment, Random&& random = {}) {
      if (finished()) return Error::out_of_turn;
      if (open_round_) return refuse(Error::out_of_turn);
      std::array<std::uint8_t, 1> byte{};
      detail::draw(random, byte);
      detail::declassify(byte);
      return open_round_.emplace(commitment, Challenge::from_bit(byte[0] % 2 == 1)).second;
    }

    /// Closes it.
    Result<void> check(const Response& response) {
      if (finished()) return Error::out_of_turn;
      if (!open_round_) return refuse(Error::out_of_turn);
      const auto verdict = verify(key_, open_round_->first, open_round_->second, response);
      if (!verdict) return refuse(verdict.error());
      open_round_.reset();
      --rounds_left_;
      return {};
    }

    [[nodiscard]] bool finished() const { return refused_ || rounds_left_ == 0; }
    [[nodiscard]] bool accepted() const { return !refused_ && rounds_left_ == 0; }

   private:
    Error refuse(Error error) {
      refused_ = true;
      return error;
    }

    PublicKey key_;
    std::size_t rounds_left_;
    std::optional<std::pair<Commitment, Challenge>> open_round_;
    bool refused_ = false;
  };

  template <RandomSource Random = SystemRandom>
  static KeyPair generate(Random&& random = {}) {
    return Dh::generate_alice(random);
  }

  static PublicKey public_key(const SecretKey& secret_key) { return Dh::public_key(secret_key); }

  /// Begins a round.
  template <RandomSource Random = SystemRandom>
  static Prover commit(const SecretKey& secret_key, Random&& random = {}) {
    return detail::with_burnt_stack<detail::stack_to_burn<Set>>([&] {
      const Nonce nonce = detail::SecretSampler<Set, Party::bob>::from_source(random);
      std::array kernel{AliceWalk::first_kernel(scalars_of(secret_key))};
      const auto lower_left = detail::to_affine(BobWalk::from_start(scalars_of(nonce), kernel));
      const auto lower_right = AliceWalk::from_kernel(lower_left, kernel[0]).codomain;

      const std::array<std::uint8_t, Response::size - Nonce::size> zeros{};
      detail::SecretBytes<2 * Response::size> answers;
      const F abscissa = kernel[0].x * kernel[0].z.inverse();
      detail::join(answers.writable(), {nonce.bytes(), zeros, abscissa.to_bytes()});
      const Commitment commitment{
          detail::Unchecked{}, {lower_left.coefficient().to_bytes(), lower_right.j_invariant().to_bytes()}};
      return Prover{detail::Unchecked{}, commitment, std::move(answers)};
    });
  }

  /// Checks one round. A kernel of another order is wrong_order, and an isogeny that misses the
  /// commitment is wrong_curve.
  static Result<void> verify(const PublicKey& key, const Commitment& commitment, const Challenge& challenge,
                             const Response& response) {
    const auto lower_left = Curve<F>::from_coefficient(detail::element_at<F>(commitment.bytes(), 0));
    if (!lower_left) return lower_left.error();
    const auto reached = challenge.bit() ? lower_isogeny(*lower_left, response.bytes())
                                         : vertical_isogenies(key, *lower_left, response.bytes());
    if (!reached) return reached.error();
    if (detail::element_at<F>(reached->bytes()) != detail::element_at<F>(commitment.bytes(), 1)) {
      return Error::wrong_curve;
    }
    return {};
  }

 private:
  template <Party Who>
  static auto scalars_of(const sidh::SecretKey<Set, Who>& secret) {
    return detail::SecretScalars<detail::Side<Set, Who>>{secret.bytes()};
  }

  static Result<SharedSecret<Set>> lower_isogeny(const Curve<F>& lower_left, detail::Bytes response) {
    const auto kernel = F::from_bytes(response);
    if (!kernel) return kernel.error();
    const auto [codomain, exact] = AliceWalk::from_kernel(detail::to_affine(lower_left), Point<F>{*kernel});
    return detail::shared_secret_of<Set>(codomain, exact);
  }

  static Result<SharedSecret<Set>> vertical_isogenies(const PublicKey& key, const Curve<F>& lower_left,
                                                      detail::Bytes response) {
    if (std::ranges::any_of(response.subspan(Nonce::size), [](auto byte) { return byte != 0; })) {
      return Error::not_canonical;
    }
    const auto nonce = Nonce::from_bytes(response.first(Nonce::size));
    if (!nonce) return nonce.error();
    if (BobWalk::from_start(scalars_of(*nonce), {}) != lower_left) return Error::wrong_curve;
    return Dh::agree(*nonce, key);
  }
};

}  // namespace sidh

// Many independent operations at once, in vector lanes and on threads.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "schedule.hpp"

namespace sidh {
namespace detail {

template <class Set, class Plan>
class ExchangeBatch {
  using Dh = Exchange<Set>;
  using Agreements = std::vector<Result<SharedSecret<Set>>>;

 public:
  /// What a batch of this size begins on: "avx512-ifma", "avx512f", "avx2" or "scalar".
  static std::string_view backend_name(std::size_t count = 8) { return Plan::unit_name(count); }

  static std::vector<typename Dh::AlicePublicKey> public_keys(
      std::span<const typename Dh::AliceSecretKey> secrets, unsigned threads = 1) {
    return keys_of(secrets, threads);
  }

  static std::vector<typename Dh::BobPublicKey> public_keys(
      std::span<const typename Dh::BobSecretKey> secrets, unsigned threads = 1) {
    return keys_of(secrets, threads);
  }

  static Agreements agree(std::span<const typename Dh::AliceSecretKey> secrets,
                          std::span<const typename Dh::BobPublicKey> peers, unsigned threads = 1) {
    return agreements_of<Party::alice>(secrets, peers, threads);
  }

  static Agreements agree(std::span<const typename Dh::BobSecretKey> secrets,
                          std::span<const typename Dh::AlicePublicKey> peers, unsigned threads = 1) {
    return agreements_of<Party::bob>(secrets, peers, threads);
  }

 protected:
  static void require_equal_lengths(std::size_t first, std::size_t second) {
    if (first != second) fail<std::invalid_argument>("The two spans of a batch differ in length.");
  }

 private:
  template <Party Who>
  static auto keys_of(std::span<const SecretKey<Set, Who>> secrets, unsigned threads) {
    return Plan::template run<PublicKey<Set, Who>>(
        secrets.size(), threads, [&]<class G>(G, auto out, std::size_t first) {
          G::template public_keys<Who>(out, secrets.subspan(first, out.size()));
        });
  }

  template <Party Who>
  static Agreements agreements_of(std::span<const SecretKey<Set, Who>> secrets,
                                  std::span<const PublicKey<Set, other(Who)>> peers, unsigned threads) {
    require_equal_lengths(secrets.size(), peers.size());
    return Plan::template run<Result<SharedSecret<Set>>>(
        peers.size(), threads, [&]<class G>(G, auto out, std::size_t first) {
          G::template agree<Who>(out, secrets.subspan(first, out.size()), peers.subspan(first, out.size()));
        });
  }
};

template <class Set, class Plan>
class KemBatch : public ExchangeBatch<Set, Plan> {
  using Sike = Kem<Set>;
  using Encapsulations = std::vector<Result<typename Sike::Encapsulation>>;

 public:
  /// Draws from the source as a loop over Kem::encapsulate() would, on the calling thread.
  template <RandomSource Random>
  static Encapsulations encapsulate(std::span<const typename Sike::PublicKey> keys, Random&& random,
                                    unsigned threads = 1) {
    using Message = typename Transform<Set, Party::alice>::Message;
    std::vector<Message> messages(keys.size());
    for (Message& message : messages) draw(random, message.writable());
    return Plan::template run<typename Encapsulations::value_type>(
        keys.size(), threads, [&]<class G>(G, auto out, std::size_t first) {
          G::encapsulate(out, keys.subspan(first, out.size()),
                         std::span<const Message>{messages}.subspan(first, out.size()));
        });
  }

  static Encapsulations encapsulate(std::span<const typename Sike::PublicKey> keys, unsigned threads = 1) {
    return encapsulate(keys, SystemRandom{}, threads);
  }

  static std::vector<KemSecret<Set>> decapsulate(std::span<const typename Sike::SecretKey> keys,
                                                 std::span<const typename Sike::Ciphertext> ciphertexts,
                                                 unsigned threads = 1) {
    KemBatch::require_equal_lengths(keys.size(), ciphertexts.size());
    return Plan::template run<KemSecret<Set>>(
        keys.size(), threads, [&]<class G>(G, auto out, std::size_t first) {
          G::decapsulate(out, keys.subspan(first, out.size()), ciphertexts.subspan(first, out.size()));
        });
  }
};

/// A set that is too small for a KEM still has the exchange.
template <class Set, class Plan>
using PlannedBatch =
    std::conditional_t<(Set::message_bytes > 0), KemBatch<Set, Plan>, ExchangeBatch<Set, Plan>>;

}  // namespace detail

inline namespace SIDH_DETAIL_BUILD {

/// The results of a loop over Exchange or Kem, in order, sooner. Each function takes any count,
/// also 0, and lastly an optional number of threads. Spans of unequal length, or 0 threads, throw
/// std::invalid_argument, or abort with a message when exceptions are off.
template <class Set>
class Batch : public detail::PlannedBatch<Set, detail::BestSchedule<Set>> {};

}  // namespace SIDH_DETAIL_BUILD
}  // namespace sidh

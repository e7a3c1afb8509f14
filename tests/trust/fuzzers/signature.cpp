// Forged keys, messages and signatures for the verifier of SQIsign.
#include <algorithm>
#include <array>
#include <string>

#include <sidh/sqisign.hpp>

#include "input.hpp"
#include "support/backends.hpp"
#include "support/vectors.hpp"

namespace sidh::test {
namespace {

/// The key, the message and the signature.
using Signed = std::array<Bytes, 3>;

Signed honest_at(unsigned level) {
  const Record record = good_record("sqisign", "level", std::to_string(level));
  return {record.bytes("pk"), record.bytes("msg"), record.bytes("sig")};
}

template <class Prime, unsigned Number>
void forgery(Input& input) {
  // Under the sanitizers, vector lanes are slow to build and portable code is slow to run.
  using Scheme = Sqisign<PrimeOn<Prime, detail::AdxBackend>>;
  static const Signed honest = honest_at(Number);
  Signed forged = honest;
  const std::size_t part = std::min<std::size_t>(input.byte() % 4, 2);
  forged.at(part) = input.forgery_of(honest.at(part));
  const auto key = Scheme::PublicKey::from_bytes(forged[0]);
  const auto signature = Scheme::Signature::from_bytes(forged[2]);
  const bool accepted = key && signature && Scheme::verify(*key, forged[1], *signature);
  expect(accepted || forged != honest, "the honest signature passes");
  if (!accepted) return;

  // Several matrices give one kernel, and the scheme accepts some of them.
  constexpr auto matrix = Fp2<Prime>::size;
  std::copy_n(&honest[2][matrix], 4 * detail::sqisign::levels[Number / 2].entry_size(), &forged[2][matrix]);
  expect(forged == honest, "nothing but the matrix can change");
}

}  // namespace
}  // namespace sidh::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace sidh;
  using namespace sidh::test;
  expect(::sidh::detail::AdxBackend::is_available(), "this processor has ADX");
  Input{{data, size}}.choose(forgery<primes::Sqisign324, 1>, forgery<primes::Sqisign500, 3>,
                             forgery<primes::Sqisign664, 5>);
  return 0;
}

// Forged keys, messages and signatures for the example that verifies SQIsign.
#include <algorithm>
#include <array>
#include <string>

#include <sidh/sqisign/verify.hpp>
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

/// Under the sanitizers, vector lanes are slow to build and portable code is slow to run.
template <class Prime, std::size_t ChallengeBits, std::size_t ResponseBits>
auto on_assembly(sqisign::Level<Prime, ChallengeBits, ResponseBits>)
    -> sqisign::Level<PrimeOn<Prime, detail::AdxBackend>, ChallengeBits, ResponseBits>;

template <class Shipped, unsigned Number>
void forgery(Input& input) {
  using Level = decltype(on_assembly(Shipped{}));
  static const Signed honest = honest_at(Number);
  Signed forged = honest;
  const std::size_t part = std::min<std::size_t>(input.byte() % 4, 2);
  forged.at(part) = input.forgery_of(honest.at(part));
  const bool accepted = sqisign::verify_at<Level>(forged[0], forged[1], forged[2]);
  expect(accepted || forged != honest, "the honest signature passes");
  if (!accepted) return;

  // Several matrices give one kernel, and the scheme accepts some of them.
  constexpr auto matrix = Level::F::size;
  std::copy_n(&honest[2][matrix], 4 * Level::entry_size, &forged[2][matrix]);
  expect(forged == honest, "nothing but the matrix can change");
}

}  // namespace
}  // namespace sidh::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace sidh::test;
  expect(::sidh::detail::AdxBackend::is_available(), "this processor has ADX");
  Input{{data, size}}.choose(forgery<sqisign::Level1, 1>, forgery<sqisign::Level3, 3>,
                             forgery<sqisign::Level5, 5>);
  return 0;
}

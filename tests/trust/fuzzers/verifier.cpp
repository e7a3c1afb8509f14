// Forged rounds of identification.
#include <sidh/params/p182.hpp>
#include <sidh/params/p431.hpp>
#include <sidh/sidh.hpp>

#include "input.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test {
namespace {

/// A toy set has forgeries that pass, so there only the sanitizers judge.
template <class Set, bool Bit>
void forged_round(Input& input) {
  using Id = Identification<Set>;
  static const auto keys = Id::generate(SeededRandom{1});
  static const auto commit = [] { return Id::commit(keys.secret_key, SeededRandom{2}); };
  static const auto commitment = commit().commitment();
  static const auto challenge = Id::Challenge::from_bit(Bit);
  static const auto response = *commit().respond(challenge);

  const auto forge = [](const auto& honest, auto verify) {
    return [&honest, verify](Input& rest) {
      const auto forged = decode_forgery(rest, honest);
      if (!forged) return;
      const bool accepted = verify(*forged).has_value();
      if (*forged == honest) {
        expect(accepted, "the honest round passes");
      } else if (Set::message_bytes > 0) {
        expect(!accepted, "a changed round fails");
      }
    };
  };
  const auto& key = keys.public_key;
  // Only challenge 0 looks at the key.
  static const auto opening = *commit().respond(Id::Challenge::from_bit(false));
  input.choose(forge(key,
                     [](auto& forged) {
                       return Id::verify(forged, commitment, Id::Challenge::from_bit(false), opening);
                     }),
               forge(commitment, [&](auto& forged) { return Id::verify(key, forged, challenge, response); }),
               forge(challenge, [&](auto& forged) { return Id::verify(key, commitment, forged, response); }),
               forge(response, [&](auto& forged) { return Id::verify(key, commitment, challenge, forged); }));
}

}  // namespace
}  // namespace sidh::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace sidh;
  using namespace sidh::test;
  Input{{data, size}}.choose(forged_round<params::P431, false>, forged_round<params::P431, true>,
                             forged_round<params::P182, false>, forged_round<params::P182, true>);
  return 0;
}

// The schemes of the 2014 and 2016 papers, on the 2016 parameters.
#include <sidh/bigmont.hpp>

#include "protocol_rows.hpp"

namespace sidh::bench {
namespace {

using Set = params::P751Cln;

void add_bigmont(Rows& rows) {
  add_row<Set>(rows, "bigmont_keygen", [] { return repeated(1, [] { return BigMont::generate(); }); });
  add_row<Set>(rows, "bigmont_agree", [] {
    return repeated(1, [keys = shared(BigMont::generate())] {
      return BigMont::agree(keys->secret_key, keys->public_key);
    });
  });
  add_party<Set, Hybrid, Party::alice>(rows, "hybrid_");
  add_party<Set, Hybrid, Party::bob>(rows, "hybrid_");
}

void add_encryption(Rows& rows) {
  using Scheme = Pke<Set>;
  const Bytes message(1024);
  add_row<Set>(rows, "encrypt", [=] {
    return repeated(1, [=, key = Scheme::generate().public_key] { return Scheme::encrypt(key, message); });
  });
  add_row<Set>(rows, "decrypt", [=] {
    const auto keys = shared(Scheme::generate());
    return repeated(1, [=, sent = *Scheme::encrypt(keys->public_key, message)] {
      return Scheme::decrypt(keys->secret_key, sent);
    });
  });
}

void add_identification(Rows& rows) {
  using Scheme = Identification<Set>;
  add_row<Set>(rows, "identification_commit", [] {
    return repeated(1, [keys = shared(Scheme::generate())] { return Scheme::commit(keys->secret_key); });
  });
  for (const bool bit : {false, true}) {
    add_row<Set>(rows, bit ? "identification_verify_1" : "identification_verify_0", [=] {
      const auto keys = Scheme::generate();
      const auto challenge = Scheme::Challenge::from_bit(bit);
      auto prover = Scheme::commit(keys.secret_key);
      const auto commitment = prover.commitment();
      return repeated(1, [=, key = keys.public_key, response = *std::move(prover).respond(challenge)] {
        return Scheme::verify(key, commitment, challenge, response);
      });
    });
  }
}

}  // namespace

void add_p751_cln(Rows& rows) {
  add_exchange_on<Set>(rows);
  add_validation<Set, Party::alice>(rows);
  add_validation<Set, Party::bob>(rows);
  add_bigmont(rows);
  add_encryption(rows);
  add_identification(rows);
}

}  // namespace sidh::bench

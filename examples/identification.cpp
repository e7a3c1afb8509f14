// Zero-knowledge identification: each round halves an impostor's chance.
#include <iostream>
#include <sidh/params/p182.hpp>
#include <sidh/sidh.hpp>
#include <utility>

namespace {

using Id = sidh::Identification<sidh::params::P182>;

bool identifies(const Id::SecretKey& secret_key, const Id::PublicKey& claimed) {
  Id::Verifier verifier{claimed, 40};
  while (!verifier.finished()) {
    auto prover = Id::commit(secret_key);
    const auto challenge = verifier.challenge(prover.commitment()).value();
    // Two answers to one commitment would reveal the secret, so answering uses the prover up.
    const auto response = std::move(prover).respond(challenge).value();
    if (const auto verdict = verifier.check(response); !verdict) {
      std::cout << "Refused. " << sidh::describe(verdict.error()) << '\n';
    }
  }
  return verifier.accepted();
}

}  // namespace

int main() {
  const auto owner = Id::generate();
  const auto impostor = Id::generate();
  if (!identifies(owner.secret_key, owner.public_key)) return 1;
  std::cout << "The owner is accepted. Now the impostor tries.\n";
  return identifies(impostor.secret_key, owner.public_key) ? 1 : 0;
}

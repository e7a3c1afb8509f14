// Each marked line keeps a view of a temporary. stages/lifetimes.sh checks that clang says so.
#include <sidh/params/p182.hpp>
#include <sidh/sidh.hpp>

using Set = sidh::params::P182;
using Dh = sidh::Exchange<Set>;
using F = sidh::Fp2<Set::Prime>;

sidh::Result<sidh::Coordinates<Set::Prime>> decomposition();

void keep_views(const Dh::AliceKeyPair& alice, const Dh::BobPublicKey& peer) {
  const auto key = Dh::public_key(alice.secret_key).bytes();                               // dangles
  const auto secret = Dh::agree(alice.secret_key, peer)->bytes();                          // dangles
  const auto text = sidh::Pke<Set>::encrypt(alice.public_key, {})->bytes();                // dangles
  const auto& sent = sidh::Identification<Set>::commit(alice.secret_key).commitment();     // dangles
  const auto splits = sidh::Strategy::balanced(4).splits();                                // dangles
  const F& c = sidh::starting_curve<Set>().four_c();                                       // dangles
  const F& a = sidh::FullCurve<F>{sidh::starting_curve<Set>()}.a();                        // dangles
  const F& x = sidh::torsion_basis_vartime<2>(sidh::starting_curve<Set>(), 1)->p;          // dangles
  const sidh::Scalar k = sidh::SecretKey<Set, sidh::Party::bob>::from_bytes({})->bytes();  // dangles
  const sidh::Scalar n = decomposition()->n;                                               // dangles

  const auto owned = Dh::generate_alice().public_key;
  const auto& extended = *Dh::agree(alice.secret_key, peer);
  const sidh::Scalar copied = F::Base{5}.to_words();
  const sidh::Scalar viewed = alice.secret_key.bytes().first(4);
}

// Each marked line keeps a reference into a temporary. stages/lifetimes.sh checks that clang says so.
#include <sidh/params/p182.hpp>
#include <sidh/sidh.hpp>

using Set = sidh::params::P182;
using Dh = sidh::Exchange<Set>;
using F = sidh::Fp2<Set::Prime>;

sidh::Result<sidh::Coordinates<Set::Prime>> decomposition();

void keep_references(const Dh::AliceKeyPair& alice, const Dh::BobPublicKey& peer) {
  const auto& sent = sidh::Identification<Set>::commit(alice.secret_key).commitment();  // dangles
  const F& c = sidh::starting_curve<Set>().four_c();                                    // dangles
  const F& a = sidh::FullCurve<F>{sidh::starting_curve<Set>()}.a();                     // dangles
  const F& x = sidh::torsion_basis_vartime<2>(sidh::starting_curve<Set>(), 1)->p;       // dangles

  const auto& extended = *Dh::agree(alice.secret_key, peer);
  const auto key = Dh::public_key(alice.secret_key).bytes();
  const auto secret = Dh::agree(alice.secret_key, peer)->bytes();
  const auto splits = sidh::Strategy::balanced(4).splits();
  const sidh::Scalar k = sidh::SecretKey<Set, sidh::Party::bob>::from_bytes({})->bytes();
  const sidh::Scalar n = decomposition()->n;
}

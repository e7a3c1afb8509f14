// The sets of SIKE's first round. The build generates their headers.
#include "p503_round1.hpp"
#include "p751_round1.hpp"
#include "p964_round1.hpp"
#include "table.hpp"

namespace sidh::tool {
namespace {

/// The set with the starting curve and generators of Params, and no KEM. Only keys depend on them, so the
/// rest need not be compiled again.
template <class Params>
Set with_generators_of(Set set) {
  set.coefficient = Params::coefficient;
  set.alice.basis = Params::Alice::basis;
  set.alice.generate = fresh_key_pair<Params, Party::alice>;
  set.alice.public_key = public_key_of<Params, Party::alice>;
  set.alice.comes_from_generators = comes_from_generators<Params, Party::alice>;
  set.bob.basis = Params::Bob::basis;
  set.bob.generate = fresh_key_pair<Params, Party::bob>;
  set.bob.public_key = public_key_of<Params, Party::bob>;
  set.bob.comes_from_generators = comes_from_generators<Params, Party::bob>;
  set.kem.reset();
  return set;
}

}  // namespace

Set round1_set_on_p503() { return with_generators_of<params::P503Round1>(sets_on_p503().front()); }
Set round1_set_on_p751() { return with_generators_of<params::P751Round1>(sets_on_p751().front()); }
Set round1_set_on_p964() { return with_generators_of<params::P964Round1>(sets_on_p964().front()); }

}  // namespace sidh::tool

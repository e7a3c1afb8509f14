// Counts operations by running the library's own templates on a counting field.
#include "counts.hpp"

#include <array>
#include <cstdint>
#include <ostream>
#include <string>

#include <sidh/params/p182.hpp>
#include <sidh/params/p217.hpp>
#include <sidh/params/p431.hpp>
#include <sidh/params/p434.hpp>
#include <sidh/params/p503.hpp>
#include <sidh/params/p610.hpp>
#include <sidh/params/p751.hpp>
#include <sidh/params/p751_cln.hpp>
#include <sidh/params/p964.hpp>
#include <sidh/sidh.hpp>

namespace sidh::bench {
namespace {

/// Capitals for Fp2, and small letters for Fp.
template <class F, class Work>
std::string cost(Work work) {
  F::Base::counts = {};
  const auto counts = F::cost_of(work);
  const auto base = F::Base::counts;
  std::string text = std::to_string(counts.multiplications) + "M + " + std::to_string(counts.squarings) + "S";
  if (base.multiplications > 0) {
    text += " + " + std::to_string(base.multiplications) + "m + " + std::to_string(base.squarings) + "s";
  }
  return text;
}

void print_formulas(std::ostream& out) {
  using F = Counting<Fp2<primes::P431>>;
  const F x = F::one();
  const Point<F> p{x};
  const Curve<F> curve{detail::Unchecked{}, x, F{}};
  const detail::AffineCurve<F> affine{x};
  const detail::TwoIsogeny<F> two{p};
  const detail::ThreeIsogeny<F> three{p};
  const detail::FourIsogeny<F> four{p};
  const detail::OddIsogeny<5, F> five{curve, p};
  const auto row = [&](const char* name, auto work) {
    out << "| " << name << " | " << cost<F>(work) << " |\n";
  };
  const auto ladder_row = [&](const char* name, auto work) {
    const OperationCounts bit = cost_of_a_bit<F>(work);
    out << "| " << name << ", a bit | " << bit.multiplications << "M + " << bit.squarings << "S |\n";
  };

  out << "| formula | cost |\n|---|---|\n";
  row("doubling", [&] { return curve.doubled(p); });
  row("doubling, affine curve", [&] { return affine.doubled(p); });
  row("tripling", [&] { return curve.tripled(p); });
  row("tripling, affine curve", [&] { return affine.tripled(p); });
  row("differential addition", [&] { return differential_add(p, p, p); });
  ladder_row("three-point ladder", [&](const Scalar& k) { return three_point_ladder(curve, {x, x, x}, k); });
  ladder_row("ladder of an agreement",
             [&](const Scalar& k) { return detail::basis_combination(affine, {x, x, x}, k); });
  ladder_row("table ladder", [&](const Scalar& k) {
    return detail::table_ladder(x, x, [](std::size_t /*i*/) { return F::one(); }, k, k.size());
  });
  row("2-isogeny, curve", [&] { return detail::TwoIsogeny<F>{p}.codomain(); });
  row("2-isogeny, point", [&] { return two(p); });
  row("3-isogeny, curve", [&] { return detail::ThreeIsogeny<F>{p}.codomain(); });
  row("3-isogeny, point", [&] { return three(p); });
  row("4-isogeny, curve", [&] { return detail::FourIsogeny<F>{p}.codomain(); });
  row("4-isogeny, point", [&] { return four(p); });
  row("5-isogeny, curve", [&] { return detail::OddIsogeny<5, F>{curve, p}.codomain(); });
  row("5-isogeny, point", [&] { return five(p); });
}

/// The counts do not depend on the secret or on the peer's key.
template <class Set, Party Who>
void print_party(std::ostream& out) {
  using F = Counting<detail::FieldOf<Set>>;
  const detail::SecretScalars<detail::Side<Set, Who>> k;
  const detail::Peer<F> peer{};
  out << ' ' << cost<F>([&] { return detail::PartyWalk<Set, Who, F>::images(k); }) << " | "
      << cost<F>([&] { return detail::second_round<Set, Who>(k, peer); }) << " |";
}

template <class... Sets>
void print_phases(std::ostream& out) {
  out << "| set | Alice's key | Alice's agreement | Bob's key | Bob's agreement |\n|---|---|---|---|---|\n";
  ((out << "| " << Sets::name << " |", print_party<Sets, Party::alice>(out),
    print_party<Sets, Party::bob>(out), out << '\n'),
   ...);
}

}  // namespace

void print_operation_counts(std::ostream& out) {
  using namespace params;  // NOLINT(google-build-using-namespace)
  print_formulas(out);
  out << '\n';
  print_phases<P431, P182, P217, P434, P503, P610, P751, P751Cln, P964>(out);
}

}  // namespace sidh::bench

// Costello, Longa and Naehrig 2016: tables 1 to 3, the counts of section 6, and validation in section 9.
#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <sidh/bigmont.hpp>

#include "../counts.hpp"
#include "papers.hpp"

namespace sidh::bench {
namespace costello_longa_naehrig {
namespace {

using Set = params::P751Cln;
using F = Counting<detail::FieldOf<Set>>;

constexpr double megacycles_per_millisecond = 3.4;

std::string spelt(const OperationCounts& counts) {
  std::string text;
  for (const auto& [count, letter] :
       {std::pair{counts.multiplications, 'M'}, std::pair{counts.squarings, 'S'},
        std::pair{counts.additions, 'a'}, std::pair{counts.inversions, 'I'}}) {
    if (count > 0) text += (text.empty() ? "" : " + ") + std::to_string(count) + letter;
  }
  return text;
}

void print_subroutines(std::ostream& out) {
  const F x{5};
  const Point<F> p{x};
  const Basis<F> basis{x, F{7}, F{11}};
  const auto curve = Curve<F>::from_coefficient(F{6}).value();
  const auto affine = detail::to_affine(curve);
  const detail::ThreeIsogeny<F> three{p};
  const detail::FourIsogeny<F> four{p};
  const auto row = [&](const char* name, const char* paper, auto work, const char* note = "") {
    print_line(out, name, paper, spelt(F::cost_of(work)), note);
  };
  const auto step =
      cost_of_a_bit<F>([&](const Scalar& k) { return detail::ladder_steps<F>(affine, x, detail::One{}, k); });
  const auto table_step = cost_of_a_bit<F::Base>([&](const Scalar& k) {
    return detail::table_ladder(x.real(), x.real(), [&](std::size_t /*i*/) { return x.real(); }, k, k.size());
  });

  print_head(out, "Table 1: multiplications, squarings, additions and inversions.", "subroutine", "paper",
             "ours", "note");
  row(
      "j_inv", "3M + 4S + 8a + 1I", [&] { return curve.j_invariant(); },
      "ours starts from (A + 2C : A - 2C)");
  print_line(out, "xDBLADD", "6M + 4S + 8a", spelt(step), "");
  row("xADD", "3M + 2S + 6a",
      [&] { return detail::differential_sum(detail::Hadamard{p}, detail::Hadamard{p}, x, detail::One{}); });
  row("xDBL", "4M + 2S + 4a", [&] { return curve.doubled(p); });
  row("xDBLe, each", "4M + 2S + 4a", [&] { return affine.doubled(p); }, "a long run makes the curve affine");
  print_line(out, "LADDER, a bit", "5M + 4S + 9a", spelt(step),
             "the paper's coefficient is small, and ours any");
  print_line(out, "LADDER_3_pt, a bit", "9M + 6S + 14a",
             spelt(cost_of_a_bit<F>([&](const Scalar& k) { return three_point_ladder(curve, basis, k); })),
             "from the lowest bit up");
  row("xTPL", "8M + 4S + 8a", [&] { return curve.tripled(p); });
  row("xTPLe, each", "8M + 4S + 8a", [&] { return affine.tripled(p); }, "a long run makes the curve affine");
  row("get_3_isog", "3M + 3S + 8a", [&] { return detail::ThreeIsogeny<F>{p}.codomain(); });
  row("eval_3_isog", "6M + 2S + 2a", [&] { return three(p); });
  row("first_4_isog", "4M + 2S + 9a", [&] {
    const detail::OriginFourIsogeny<F> first{curve, Choice{}};
    return std::pair{first.codomain(), first(p)};
  });
  row("get_4_isog", "5S + 7a", [&] { return detail::FourIsogeny<F>{p}.codomain(); });
  row("eval_4_isog", "9M + 1S + 6a", [&] { return four(p); });
  print_line(out, "secret_pt, a bit, in Fp", "5M + 4S + 9a", spelt(table_step), "ours reads a table");
  print_line(out, "distort_and_diff", "1S + 2a", "none", "quoted: the generator stores this point");
  row(
      "get_A", "4M + 1S + 7a + 1I", [&] { return Curve<F>::from_basis(basis)->coefficient(); },
      "ours refuses a singular curve");
  row("inv_3_way", "6M + 1I", [&] { return detail::invert_all(std::array{x, x, x}); });
}

/// What a party's walk does from the kernel alone, or from the multiples of it that its tables give.
template <Party Who>
Strategy::Counts counts_of_walk(bool with_tables) {
  using Data = detail::Side<Set, Who>;
  detail::FixedStack<int, detail::walk_depth<Data>> stack;
  detail::Traversal<int> traversal{detail::Splitter{Data::splits}, stack};
  for (const auto& multiple : detail::PartyWalk<Set, Who>::first_multiples(detail::SecretScalars<Data>{})) {
    traversal.push(0, detail::step_count(Data::degree, multiple.exponent));
    if (!with_tables) break;
  }
  Strategy::Counts counts{};
  traversal.finish(
      [&](int point, std::size_t first, std::size_t last) {
        counts.multiplications += last - first;
        return point;
      },
      [&](int /*kernel*/, std::size_t /*index*/, std::span<int> waiting) {
        counts.evaluations += waiting.size();
      });
  return counts;
}

/// The counts of section 6 for one party: on the optimal strategy, and on the simple one.
template <Party Who>
void print_walks(std::ostream& out, const Strategy& theirs, const std::array<const char*, 4>& paper) {
  using Data = detail::Side<Set, Who>;
  const std::size_t steps = detail::step_count(Data::degree, Data::exponent);
  // A key maps three more points through each step.
  const auto pair = [&](const Strategy::Counts& counts, bool is_key, std::size_t more = 0) {
    return std::to_string(counts.multiplications) + ", " +
           std::to_string(counts.evaluations + more + (is_key ? 3 * steps : 0));
  };
  // Alice's fixed first step lies outside her strategy, and maps her kernel.
  const std::size_t outside = steps - theirs.leaves();
  for (const bool is_key : {true, false}) {
    const std::size_t row = is_key ? 0 : 2;
    print_line(out, phases[row + (Who == Party::alice ? 0 : 1)], paper[row],
               pair(theirs.counts(), is_key, outside), pair(counts_of_walk<Who>(is_key), is_key),
               paper[row + 1],
               pair(Strategy::multiplication_based(theirs.leaves()).counts(), is_key, outside));
  }
}

void print_strategies(std::ostream& out) {
  print_head(
      out,
      "Section 6: multiplications by the degree of a step, and evaluations. \"Its costs\" is our optimal\n"
      "strategy for the costs of section 4. \"Our walk\" is what the library does: its costs differ, and\n"
      "a key takes multiples of its kernel from tables. The paper's simple walk counts one more\n"
      "evaluation: one for every step, though the last has no kernel left to map.",
      "", "paper", "its costs", "our walk", "paper, simple walk", "ours");
  print_walks<Party::alice>(out, Strategy::optimal(185, 2 * 12.9, 22.8),
                            {"638, 1330", "17020, 744", "638, 772", "17020, 186"});
  print_walks<Party::bob>(out, Strategy::optimal(239, 27.8, 17.0),
                          {"811, 1841", "28441, 956", "811, 1124", "28441, 239"});
}

/// A phase in Mcycles.
struct Published {
  double prior_sandy_bridge;
  double prior_haswell;
  double sandy_bridge;
  double haswell;
  double hybrid;  // on Haswell
};

constexpr std::array<Published, 4> published{
    {{165, 149, 50, 46, 52}, {172, 152, 57, 52, 58}, {133, 118, 47, 44, 50}, {137, 122, 55, 50, 57}}};

void print_times(std::ostream& out, const Rows& rows) {
  const auto times = milliseconds_of(
      rows, "p751_cln",
      {"keygen_alice", "keygen_bob", "agree_alice", "agree_bob", "hybrid_keygen_alice", "hybrid_keygen_bob",
       "hybrid_agree_alice", "hybrid_agree_bob", "validate_alice", "validate_bob"});
  const std::span plain = std::span{times}.first(4);
  const std::span hybrid = std::span{times}.subspan(4, 4);
  const std::span validation = std::span{times}.last(2);

  print_head(out,
             "Table 2, in Mcycles at 3.4 GHz. The prior work, of Azarderakhsh et al., is quoted from it.", "",
             "prior, Sandy Bridge", "prior, Haswell", "paper, Sandy Bridge", "paper, Haswell", "that in ms",
             "ours, ms");
  for (std::size_t k = 0; k < phases.size(); ++k) {
    const Published& paper = published[k];
    print_line(out, phases[k], paper.prior_sandy_bridge, paper.prior_haswell, paper.sandy_bridge,
               paper.haswell, paper.haswell / megacycles_per_millisecond, plain[k]);
  }

  print_head(out,
             "Table 3: the hybrid with BigMont. The paper's times are in Mcycles on Haswell, and ours in ms.",
             "", "paper, SIDH", "hybrid", "ratio", "ours, SIDH", "hybrid", "ratio");
  const auto compare = [&](const char* name, double paper, double paper_hybrid, double ours,
                           double ours_hybrid) {
    print_line(out, name, paper, paper_hybrid, paper_hybrid / paper, ours, ours_hybrid, ours_hybrid / ours);
  };
  compare("bytes of a public key", 564, 658, Exchange<Set>::AlicePublicKey::size,
          Hybrid::AlicePublicKey::size);
  for (std::size_t k = 0; k < phases.size(); ++k)
    compare(phases[k], published[k].haswell, published[k].hybrid, plain[k], hybrid[k]);

  print_head(
      out,
      "Section 9: validating the peer's key, on Haswell. The paper's 0.39 to 0.43 is its time over that of\n"
      "one phase of the party that validates. We show independence without a pairing.",
      "key", "paper, Mcycles", "ours, ms", "paper, over a key", "ours", "paper, over an agreement", "ours");
  const auto validate = [&](const char* name, double paper, std::size_t owner) {
    const std::size_t key = 1 - owner;
    const std::size_t agreement = key + 2;
    print_line(out, name, paper, validation[owner], paper / published[key].haswell,
               validation[owner] / plain[key], paper / published[agreement].haswell,
               validation[owner] / plain[agreement]);
  };
  validate("Alice's", 21, 0);
  validate("Bob's", 18, 1);
}

}  // namespace
}  // namespace costello_longa_naehrig

void print_costello_longa_naehrig(std::ostream& out, const Rows& rows) {
  out << "\n## Costello, Longa and Naehrig 2016\n";
  costello_longa_naehrig::print_subroutines(out);
  costello_longa_naehrig::print_strategies(out);
  costello_longa_naehrig::print_times(out, rows);
}

}  // namespace sidh::bench

// De Feo, Jao and Plût 2014, tables 2 and 3.
#include <array>
#include <cmath>
#include <cstddef>
#include <string>

#include <sidh/params/p431.hpp>
#include <sidh/params/p751.hpp>
#include <sidh/params/p964.hpp>
#include <sidh/sidh.hpp>

#include "papers.hpp"

namespace sidh::bench {
namespace {

/// What a strategy does in the paper's table 2, and what that costs.
struct Published {
  std::size_t evaluations;
  std::size_t multiplications;
  long cost;
};

struct Degree {
  unsigned ell;
  std::size_t steps;
  detail::StepCosts theirs;  // from the paper's table 1
  detail::StepCosts ours;
  Published optimal;
  Published balanced;
};

void print_strategies(std::ostream& out) {
  using F = Counting<Fp2<primes::P431>>;
  const Curve<F> curve = *Curve<F>::from_coefficient(F{6});
  const Point<F> p{F{5}};
  const auto costs_of = [&](auto multiply, const auto& isogeny) {
    return detail::StepCosts{F::cost_of(multiply).weighted(),
                             F::cost_of([&] { return isogeny(p); }).weighted()};
  };
  const auto twice = [&] { return curve.doubled(p); };
  const auto thrice = [&] { return curve.tripled(p); };
  const auto four_times = [&] { return curve.doubled(curve.doubled(p)); };
  const std::array<Degree, 3> degrees{{
      {2,
       514,
       {4.6, 2.8},
       costs_of(twice, detail::TwoIsogeny<F>{p}),
       {2741, 1995, 16852},
       {2323, 2307, 17117}},
      {3,
       323,
       {10.2, 5.6},
       costs_of(thrice, detail::ThreeIsogeny<F>{p}),
       {1610, 1151, 20756},
       {1430, 1288, 21146}},
      {4,
       257,
       {9.2, 6.8},
       costs_of(four_times, detail::FourIsogeny<F>{p}),
       {1166, 921, 16402},
       {1033, 1025, 16454}},
  }};

  print_head(out,
             "Table 2: strategies for the degrees 2^514 and 3^323, with S = 0.8M. Each pair is the paper's\n"
             "and ours. The last column prices the same strategy by this library's formulas.",
             "strategy", "step", "isogenies", "multiplications", "total cost", "by our formulas");
  for (const bool is_optimal : {true, false}) {
    for (const Degree& degree : degrees) {
      const auto [multiplication, evaluation] = degree.theirs;
      const Strategy::Counts counts =
          (is_optimal ? Strategy::optimal(degree.steps, multiplication, evaluation)
                      : Strategy::balanced(degree.steps))
              .counts();
      const auto total = [&](const detail::StepCosts& costs) {
        return std::lround(static_cast<double>(counts.multiplications) * costs.multiplication +
                           static_cast<double>(counts.evaluations) * costs.evaluation);
      };
      const auto pair = [](auto first, auto second) {
        return std::to_string(first) + ", " + std::to_string(second);
      };
      const Published& paper = is_optimal ? degree.optimal : degree.balanced;
      print_line(out, is_optimal ? "optimal" : "balanced", degree.ell,
                 pair(paper.evaluations, counts.evaluations),
                 pair(paper.multiplications, counts.multiplications), pair(paper.cost, total(degree.theirs)),
                 total(degree.ours));
    }
  }
}

void print_rounds(std::ostream& out, const Rows& rows) {
  struct Round {
    const char* name;
    const char* operation;
    std::array<double, 3> paper;
  };
  print_head(out,
             "Table 3, in ms. The paper's are from a 2.4 GHz Opteron. It does not name its primes,\n"
             "so ours are on the nearest shipped ones.",
             "", "paper, 512 bits", "p503", "paper, 768 bits", "p751", "paper, 1024 bits", "p964");
  for (const auto& [name, operation, paper] : {Round{"Alice, round 1", "keygen_alice", {28.1, 65.7, 122}},
                                               Round{"Alice, round 2", "agree_alice", {23.3, 54.3, 101}},
                                               Round{"Bob, round 1", "keygen_bob", {28.0, 65.6, 125}},
                                               Round{"Bob, round 2", "agree_bob", {22.7, 53.7, 102}}}) {
    const auto ours = milliseconds_of(
        {job_of(rows, "p503", operation), job_of(rows, "p751", operation), job_of(rows, "p964", operation)});
    print_line(out, name, paper[0], ours[0], paper[1], ours[1], paper[2], ours[2]);
  }
}

/// The time of a party's chain on a balanced strategy, over that on the optimal one.
template <class Set, Party Who>
double balanced_over_optimal() {
  using Data = detail::Side<Set, Who>;
  const Strategy optimal = detail::default_strategy<Data::degree, detail::FieldOf<Set>>(Data::exponent);
  const auto chain = [curve = starting_curve<Set>(),
                      basis = starting_basis<Set, Who>()](const Strategy& strategy) {
    return repeated(1, [=] {
      return isogeny_chain<Data::degree>(curve, Point<detail::FieldOf<Set>>{basis.p}, Data::exponent, {},
                                         strategy)
          .value();
    });
  };
  const auto times = milliseconds_of({chain(Strategy::balanced(optimal.leaves())), chain(optimal)});
  return times[0] / times[1];
}

}  // namespace

void print_de_feo_jao_plut(std::ostream& out, const Rows& rows) {
  out << "## De Feo, Jao and Plût 2014\n";
  print_strategies(out);
  print_rounds(out, rows);
  print_head(out,
             "Table 3 again: the time with a balanced strategy over that with the optimal one.\n"
             "The paper's is of round 2, and ours of the chain alone.",
             "", "paper, 768 bits", "p751", "paper, 1024 bits", "p964");
  print_line(out, "Alice", 55.5 / 54.3, balanced_over_optimal<params::P751, Party::alice>(), 102.0 / 101,
             balanced_over_optimal<params::P964, Party::alice>());
  print_line(out, "Bob", 55.1 / 53.7, balanced_over_optimal<params::P751, Party::bob>(), 105.0 / 102,
             balanced_over_optimal<params::P964, Party::bob>());
}

}  // namespace sidh::bench

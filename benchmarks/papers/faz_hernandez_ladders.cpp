// Faz-Hernández, López, Ochoa-Jiménez and Rodríguez-Henríquez 2018, table 5: six ways to P + [k]Q.
//
// All run on Bob's basis in p751_cln, as in the paper: the curve is y^2 = x^3 + x, and x(Q) lies in Fp.
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <vector>

#include <sidh/params/p751_cln.hpp>
#include <sidh/sidh.hpp>

#include "../../tests/support/seeded_random.hpp"
#include "papers.hpp"

namespace sidh::bench {
namespace {

using Set = params::P751Cln;
using Secret = detail::SecretScalars<Set::Bob>;

/// With (A + 2)/4 = 1/2, a doubling takes 2M + 2S. The paper counts so for a fixed point.
struct StartingCurve {
  friend detail::Both<detail::One, detail::Small<2>> doubling_constants(StartingCurve /*curve*/) {
    return {};
  }
};

template <QuadraticField F>
class Ladders {
 public:
  explicit Ladders(const Basis<detail::FieldOf<Set>>& basis)
      : basis_{F{basis.p}, F{basis.q}, F{basis.difference}},
        curve_{*Curve<F>::from_coefficient(F{})},
        affine_{detail::to_affine(curve_)},
        ratio_{-detail::Chord<F>{F{}, Point<F>{basis_.p}, basis_.q}.ordinates(Point<F>{basis_.difference}),
               2 * detail::cubic(F{}, basis_.q)} {
    for (Point<F> q{basis_.q}; table_.size() < Secret{}.size(); q = curve_.doubled(q))
      table_.push_back(detail::ladder_table_entry(*q.abscissa()));
  }

  /// In the order of the paper's table.
  [[nodiscard]] std::array<std::function<Point<F>(const Secret&)>, 6> methods() const {
    return {[this](const Secret& k) { return ladder_and_addition(basis_.q, k); },
            [this](const Secret& k) {
              const auto entry = [&](std::size_t i) { return table_[i]; };
              return detail::table_ladder(basis_.p, basis_.difference, entry, k, k.size()).multiple;
            },
            [this](const Secret& k) { return ladder_and_addition(basis_.q.real(), k); },
            [](const Secret& k) { return detail::PartyWalk<Set, Party::bob, F>::first_kernel(k); },
            [this](const Secret& k) { return left_to_right(k); },
            [this](const Secret& k) { return three_point_ladder(curve_, basis_, words_of(k)); }};
  }

 private:
  /// Methods 1 and 3: Montgomery's ladder on Q, in the field G of its abscissa, and then one addition.
  template <Field G>
  [[nodiscard]] Point<F> ladder_and_addition(const G& q, const Secret& k) const {
    const auto [r, next] = detail::ladder_steps<G>(StartingCurve{}, q, detail::One{}, k);
    return detail::add_by_ordinate_ratio<F>(F{}, {{F{r.x}, F{r.z}}, {F{next.x}, F{next.z}}}, basis_.q,
                                            basis_.p, ratio_);
  }

  /// The three-point ladder of De Feo, Jao and Plût, on [m]Q, [m + 1]Q and P + [m]Q for ever more bits m.
  [[nodiscard]] Point<F> left_to_right(const Secret& k) const {
    Point<F> low = Point<F>::identity();
    Point<F> high{basis_.q};
    Point<F> total{basis_.p};
    for (std::size_t i = k.size(); i-- > 0;) {
      detail::swap_if(k.bit(i), low, high);
      const detail::Hadamard addend{low};
      total = detail::differential_sum(detail::Hadamard{total}, addend,
                                       F::select(k.bit(i), basis_.difference, basis_.p), detail::One{});
      high = detail::differential_sum(detail::Hadamard{high}, addend, basis_.q, detail::One{});
      low = affine_.doubled(addend);
      detail::swap_if(k.bit(i), low, high);
    }
    return total;
  }

  static Scalar words_of(const Secret& k) {
    std::vector<std::uint64_t> words(k.size() / 64 + 1);
    for (std::size_t i = 0; i < k.size(); ++i) words[i / 64] |= (k.bit(i).mask() & 1) << (i % 64);
    return Scalar{words}.truncated(k.size());
  }

  Basis<F> basis_;
  Curve<F> curve_;
  detail::AffineCurve<F> affine_;
  detail::Fraction<F> ratio_;  // y(P)/y(-Q)
  std::vector<F> table_;
};

struct Method {
  const char* name;
  double cost;  // in the paper's table 1, for each bit
  double haswell;
  double skylake;
  bool in_fp = false;
};

constexpr std::array<Method, 6> published{{{"fixed point, Fp2: method 1", 7.6, 6.7, 4.9},
                                           {"fixed point, Fp2: algorithm 3", 4.3, 3.9, 2.9},
                                           {"fixed point, Fp: method 3", 8.2, 2.5, 1.7, true},
                                           {"fixed point, Fp: algorithm 4", 4.6, 1.5, 1.0, true},
                                           {"any point: three-point ladder", 11.9, 11.2, 8.1},
                                           {"any point: algorithm 2", 8.6, 8.0, 5.9}}};

}  // namespace

void print_faz_hernandez_ladders(std::ostream& out) {
  using F = detail::FieldOf<Set>;
  const auto basis = starting_basis<Set, Party::bob>();
  const Secret k{Exchange<Set>::generate_bob(test::SeededRandom{}).secret_key.bytes()};
  const Ladders<F> timed{basis};
  const Ladders<Counting<F>> counted{basis};

  std::vector<Job> jobs;
  for (const auto& method : timed.methods()) {
    if (method(k) != timed.methods()[0](k)) throw std::logic_error{"The ladders give different points."};
    jobs.push_back(repeated(4, [method, &k] { return method(k); }));
  }
  const std::vector<double> times = milliseconds_of(jobs);

  print_head(out,
             "Table 5: P + [k]Q on p751, with the costs of table 1. Those are for one bit, in products of\n"
             "the ladder's field, with S = 0.66M in Fp2 and 0.8M in Fp. A speed-up is that of a pair's\n"
             "second row over its first.",
             "", "paper's cost", "our cost", "Haswell, Mcycles", "Skylake, Mcycles", "ours, ms",
             "speed-up on Skylake", "our speed-up");
  for (std::size_t row = 0; row < published.size(); ++row) {
    const Method& paper = published[row];
    const auto work = [&] { return counted.methods()[row](k); };
    const double cost =
        paper.in_fp ? Counting<F::Base>::cost_of(work).weighted() : Counting<F>::cost_of(work).weighted(0.66);
    const std::size_t baseline = row - row % 2;
    print_line(out, paper.name, paper.cost, cost / static_cast<double>(k.size()), paper.haswell,
               paper.skylake, times[row], published[baseline].skylake / paper.skylake,
               times[baseline] / times[row]);
  }
}

}  // namespace sidh::bench

// Zanon, Simplicio, Pereira, Doliskani and Barreto 2018, tables 1 to 7. All but the last are on p751.
#include <array>
#include <cstddef>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <vector>

#include <sidh/compression.hpp>
#include <sidh/params/p503.hpp>
#include <sidh/params/p751.hpp>
#include <sidh/params/p964.hpp>

#include "../../tests/support/seeded_random.hpp"
#include "../compression_rows.hpp"
#include "papers.hpp"

namespace sidh::bench {
namespace zanon {
namespace {

using F = Counting<Fp2<primes::P751>>;

/// With M = 3m, S = 2m and s = 0.8m, as in the paper.
template <class Work>
double products_of_fp(Work work) {
  const OperationCounts before = F::Base::counts;
  const OperationCounts cost = F::cost_of(work);
  return 3 * cost.weighted(2.0 / 3) + (F::Base::counts - before).weighted();
}

/// Of the cubical ladder for so many pairings with one first argument, for each digit of their order ell^e.
double pairing_cost(unsigned ell, std::size_t e, std::size_t pairings) {
  const F x{5};
  std::vector<Point<F>> sums(pairings, Point<F>{x});
  const auto add = [&](bool /*bit*/, const detail::Hadamard<F>& addend) {
    for (Point<F>& sum : sums)
      sum = detail::differential_sum(detail::Hadamard{sum}, addend, detail::One{}, x);
  };
  const detail::CubicalLength length{Natural{ell}.pow(e)};
  return products_of_fp(
             [&] { return length.ladder(detail::AffineCurve<F>{x}, Point<F>{x}, detail::One{}, x, add); }) /
         static_cast<double>(e);
}

void print_pairings(std::ostream& out) {
  print_head(
      out,
      "Tables 1 and 2: one step of Miller's loop, in products of Fp, with M = 3m, S = 2m and s = 0.8m.\n"
      "The two loops are quoted. Ours is the cubical ladder, for each binary or ternary digit.",
      "pairings", "Costello et al.", "paper", "ours");
  print_line(out, "one, of order 2^m", 56 + 3 * 0.8, 40, pairing_cost(2, 372, 1));
  print_line(out, "two", 75 + 5 * 0.8, 57, pairing_cost(2, 372, 2));
  print_line(out, "two, on an entangled basis", 75 + 5 * 0.8, 55, pairing_cost(2, 372, 2));
  print_line(out, "one, of order 3^n", 103 + 6 * 0.8, 72 + 2 * 0.8, pairing_cost(3, 239, 1));
  print_line(out, "two", 137 + 6 * 0.8, 104 + 2 * 0.8, pairing_cost(3, 239, 2));
}

/// The mean number of products in Fp for one logarithm, without making the tables.
template <unsigned Ell>
double logarithm_cost(std::size_t e, std::size_t window) {
  const Curve<F> curve = *Curve<F>::from_coefficient(F{6});
  const F base = *weil_pairing_vartime<Ell>(curve, *torsion_basis_vartime(curve, Factored{{Ell, e}}), e);
  const auto logarithms = *DiscreteLog<Ell, F>::for_base(base, e, window);
  test::SeededRandom random;
  constexpr int samples = 32;
  double total = 0;
  for (int sample = 0; sample < samples; ++sample) {
    const Natural k = Natural{Fp<primes::P751>::random(random).to_words()} % Natural{Ell}.pow(e);
    const F value{base.value().pow(k)};
    total += products_of_fp([&] {
      if (*logarithms.log_vartime(value) != k) throw std::logic_error{"A logarithm is wrong."};
    });
  }
  return total / samples;
}

void print_logarithms(std::ostream& out) {
  print_head(out,
             "Table 3: one logarithm with windows of w digits, in the same unit. The paper squares in 2s on\n"
             "the roots of unity, and we take 2m. Our digits are signed, which halves the tables.",
             "group", "Costello et al.", "paper, w = 1", "ours", "paper, w = 3", "ours", "paper, w = 6",
             "ours");
  print_line(out, "2^372", 8271.6, 4958.4, logarithm_cost<2>(372, 1), 3127.9, logarithm_cost<2>(372, 3),
             2103.7, logarithm_cost<2>(372, 6));
  print_line(out, "3^239", 7999.2, 4507.6, logarithm_cost<3>(239, 1), 2638.1, logarithm_cost<3>(239, 3),
             1739.8, logarithm_cost<3>(239, 6));
}

/// A line of the paper, in Mcycles, and the row of `sidh-bench` that does the same work.
struct Timing {
  const char* name;
  double before;  // in version 2.0 of Microsoft's library
  double paper;
  const char* operation;
};

void print_timings(std::ostream& out, const Rows& rows, const char* caption,
                   std::initializer_list<Timing> timings) {
  constexpr double megacycles_per_millisecond = 2.9;
  print_head(out, caption, "", "SIDH 2.0, Mcycles", "paper, Mcycles", "paper, ms", "ours, ms", "our row");
  for (const auto& [name, before, paper, operation] : timings) {
    print_line(out, name, before, paper, paper / megacycles_per_millisecond,
               milliseconds_of(rows, "p751_compressed", {operation})[0], operation);
  }
}

/// `paper` has SIKE's key generation and encapsulation, and then compression and decompression.
template <class Set>
void print_overhead(std::ostream& out, const Rows& rows, const std::vector<double>& paper) {
  const std::string set{Set::name};
  const auto line = [&](const std::string& name, const std::vector<double>& times) {
    print_line(out, name, times[0], times[1], times[2], times[3], 100 * times[2] / times[0],
               100 * times[3] / times[1]);
  };
  using Keys = SampleKeys<Set, Party::bob>;
  std::size_t turn = 0;
  const auto shrink = [&] { return compress(Keys::get().pairs[turn++ % Keys::count].public_key).value(); };
  const auto expand = [&] { return decompress(Keys::get().compressed[turn++ % Keys::count]).value(); };
  line(set + ", paper", paper);
  line(set + ", ours", milliseconds_of({job_of(rows, set, "keygen_bob"), job_of(rows, set, "encapsulate"),
                                        repeated(Keys::count, shrink), repeated(Keys::count, expand)}));
}

void print_overheads(std::ostream& out, const Rows& rows) {
  print_head(
      out,
      "Table 7: what compressing Bob's key adds to SIKE, in the paper's Mcycles and in our ms. The paper\n"
      "estimates compression on p503 and p964, and its SIKE on p964 takes the simple walk. Our\n"
      "decompression makes both points of the key, and checks its hints.",
      "", "key", "encapsulate", "compress", "decompress", "over a key, %", "over an encapsulation, %");
  print_overhead<params::P503>(out, rows, {9.1, 15.1, 10.2, 3.06});
  print_overhead<params::P751>(out, rows, {27.5, 44.5, 31.7, 8.97});
  print_overhead<params::P964>(out, rows, {13570.8, 19406.8, 294.7, 84.45});
}

}  // namespace
}  // namespace zanon

void print_zanon(std::ostream& out, const Rows& rows) {
  out << "\n## Zanon, Simplicio, Pereira, Doliskani and Barreto 2018\n";
  zanon::print_pairings(out);
  zanon::print_logarithms(out);
  // Bob's key carries points of order 2^m, and Alice's those of order 3^n.
  zanon::print_timings(
      out, rows,
      "Table 4. The paper's times are from a 2.9 GHz Core i5-6267U, with w = 2 and w = 6; ours\n"
      "take the default windows. Our decompression also checks that the hints are the canonical\n"
      "ones, and makes both points of the key.",
      {{"2^m: one logarithm", 5.88, 2.57, "one_logarithm_bob"},
       {"2^m: pairings", 33.23, 25.37, "four_pairings_bob"},
       {"2^m: compression", 75.49, 37.07, "compress_bob"},
       {"2^m: decompression", 28.76, 8.97, "decompress_bob"},
       {"3^n: one logarithm", 4.71, 1.17, "one_logarithm_alice"},
       {"3^n: pairings", 37.72, 29.04, "four_pairings_alice"},
       {"3^n: compression", 79.33, 54.14, "compress_alice"},
       {"3^n: decompression", 25.95, 12.91, "decompress_alice"}});
  zanon::print_timings(
      out, rows, "Table 5: a basis of order 3^n, with the cofactor cleared. SIDH 2.0 takes a 3-descent.",
      {{"naive search", 19.98, 17.33, "basis_search_alice"},
       {"shared Elligator", 19.98, 13.63, "basis_checked_alice"},
       {"the same, with no test of independence", 19.98, 7.26, "basis_cleared_alice"}});
  zanon::print_timings(
      out, rows, "Table 6: a basis of order 2^m, with the cofactor left in. SIDH 2.0 takes a 2-descent.",
      {{"entangled basis", 23.77, 1.60, "basis_search_bob"},
       {"the same, with shared Elligator", 23.77, 0.83, "basis_from_hints_bob"}});
  zanon::print_overheads(out, rows);
}

}  // namespace sidh::bench

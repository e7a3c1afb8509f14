// Faz-Hernández, López, Ochoa-Jiménez and Rodríguez-Henríquez 2018, tables 3, 4 and 6, on p751.
#include <array>
#include <cstddef>
#include <vector>

#include <sidh/params/p751.hpp>
#include <sidh/sidh.hpp>

#include "papers.hpp"

namespace sidh::bench {
namespace faz_hernandez {
namespace {

using F = Fp2<primes::P751>;

void print_reductions(std::ostream& out) {
  using Modulus = detail::Modulus<primes::P751>;
  print_head(
      out,
      "Table 3: one reduction by B limbs at a time, with its cycles on Skylake for three sets of "
      "instructions.\n"
      "The paper's rows are quoted. Our assembly for this prime reduces after each row of a product, so\n"
      "a reduction has no time of its own: table 4 has the whole product.",
      "", "products of words", "mul, adc", "mulx, adc", "mulx, adx");
  print_line(out, "Bos and Friedberger, B = 1", 84, 254, "", "");
  print_line(out, "the same, B = 2", 84, 275, "", "");
  print_line(out, "the same, B = 1, shifted", 72, 240, "", "");
  print_line(out, "paper, B = 1", 84, 281, 232, 230);
  print_line(out, "paper, B = 2", 84, 244, 208, 187);
  print_line(out, "paper, B = 3", 84, 227, 210, 193);
  print_line(out, "paper, B = 4", 84, 218, 191, 162);
  print_line(out, "paper, B = 4, shifted", 72, 204, 189, 156);
  print_line(out, "ours, B = 1", Modulus::limbs * (Modulus::limbs - Modulus::zero_limbs), "", "", "");
}

/// A step of Montgomery's ladder in the field G, off the vector lanes as the other single operations are.
template <class G>
Job ladder_step() {
  const Scalar k{primes::P751::modulus};
  const auto ladder = [k, curve = detail::AffineCurve<G>{G::random()}, x = G::random()] {
    return detail::ladder_steps<G>(curve, x, detail::One{}, k);
  };
  return {repeated(1, ladder).run, k.size()};
}

void print_operations(std::ostream& out, const Rows& rows) {
  struct Operation {
    const char* name;
    std::array<int, 4> cycles;
    Job ours;
  };
  const auto row = [&](const char* operation) { return job_of(rows, "p751", operation); };
  const Point<F> p{F::random(), F::random()};
  const Point<F> q{F::random(), F::random()};
  const auto add = [=, x = F::random()] {
    return detail::differential_sum(detail::Hadamard{p}, detail::Hadamard{q}, x, detail::One{});
  };
  const std::vector<Operation> operations{
      {"Fp product", {670, 605, 486, 415}, row("fp_multiply")},
      {"Fp square", {724, 526, 523, 395}, row("fp_square")},
      {"Fp inverse", {622761, 462099, 456621, 354373}, row("fp_inverse")},
      {"Fp2 product", {2143, 1626, 1582, 1183}, row("fp2_multiply")},
      {"Fp2 square", {1420, 1256, 1026, 880}, row("fp2_square")},
      {"Fp2 inverse", {625904, 463773, 458706, 355889}, row("fp2_inverse")},
      {"differential addition", {10160, 8316, 7371, 5896}, repeated(8, add)},
      {"doubling", {12019, 9619, 8855, 6969}, row("point_double")},
      {"tripling", {24024, 19247, 17799, 13528}, row("point_triple")},
      {"ladder step, Fp2", {19715, 16123, 14384, 11802}, ladder_step<F>()},
      {"ladder step, Fp", {7403, 6085, 5259, 4327}, ladder_step<F::Base>()},
      {"3-isogeny, curve", {11678, 9737, 8537, 6873}, row("isogeny3_curve")},
      {"4-isogeny, curve", {8174, 7252, 5980, 5241}, row("isogeny4_curve")},
      {"3-isogeny, point", {15817, 12842, 11864, 9369}, row("isogeny3_point")},
      {"4-isogeny, point", {21480, 17154, 15932, 12377}, row("isogeny4_point")}};
  std::vector<Job> jobs;
  jobs.reserve(operations.size());
  for (const Operation& operation : operations) jobs.push_back(operation.ours);
  const std::vector<double> times = milliseconds_of(jobs);

  print_head(
      out,
      "Table 4, in cycles. SIDH 2.0 is the library of Costello, Longa and Naehrig. The last two columns\n"
      "count in each side's products of Fp, the paper's on Skylake. AVX-512 IFMA speeds only our Fp2.",
      "", "Haswell, SIDH 2.0", "paper", "Skylake, SIDH 2.0", "paper", "ours, ns", "paper, in products",
      "ours");
  print_line(out, "reduction, quoted", 279, 242, 212, 156, "", "", "");
  for (std::size_t k = 0; k < operations.size(); ++k) {
    const auto& cycles = operations[k].cycles;
    print_line(out, operations[k].name, cycles[0], cycles[1], cycles[2], cycles[3], 1e6 * times[k],
               static_cast<double>(cycles[3]) / operations[0].cycles[3], times[k] / times[0]);
  }
}

void print_protocol(std::ostream& out, const Rows& rows) {
  constexpr std::array<std::array<double, 4>, 4> megacycles{{{48.3, 38.0, 35.7, 26.9},
                                                             {54.5, 42.8, 39.9, 30.5},
                                                             {45.7, 34.3, 33.6, 24.9},
                                                             {52.8, 39.6, 38.4, 28.6}}};
  const auto times =
      milliseconds_of(rows, "p751_cln", {"keygen_alice", "keygen_bob", "agree_alice", "agree_bob"});
  print_head(out, "Table 6, in Mcycles, on the parameters of p751_cln.", "", "Haswell, SIDH 2.0", "paper",
             "Skylake, SIDH 2.0", "paper", "ours, ms");
  for (std::size_t k = 0; k < phases.size(); ++k) {
    const auto& paper = megacycles[k];
    print_line(out, phases[k], paper[0], paper[1], paper[2], paper[3], times[k]);
  }
}

}  // namespace
}  // namespace faz_hernandez

void print_faz_hernandez(std::ostream& out, const Rows& rows) {
  out << "\n## Faz-Hernández, López, Ochoa-Jiménez and Rodríguez-Henríquez 2018\n";
  faz_hernandez::print_reductions(out);
  faz_hernandez::print_operations(out, rows);
  print_faz_hernandez_ladders(out);
  faz_hernandez::print_protocol(out, rows);
}

}  // namespace sidh::bench

#include "search.hpp"

#include <algorithm>
#include <map>

#include "field.hpp"
#include "limits.hpp"
#include "refusal.hpp"
#include "shape.hpp"

namespace sidh::codegen {
namespace {

constexpr std::size_t largest_slack = 64;
constexpr unsigned largest_cofactor = 10'000;

/// A number that may be prime.
struct Candidate {
  Torsion alice;
  Torsion bob;
  unsigned cofactor = 1;
  int sign = -1;

  [[nodiscard]] Integer value() const { return alice.order() * bob.order() * cofactor + sign; }

  [[nodiscard]] FoundPrime described() const {
    std::ostringstream text;
    text << alice.degree << '^' << alice.exponent << '*' << bob.degree << '^' << bob.exponent;
    if (cofactor != 1) text << '*' << cofactor;
    text << std::showpos << sign;
    return {text.str(), bit_length(value()), bit_length(alice.order() - 1), bit_length(bob.order() - 1)};
  }
};

void check_limits(const SearchRequest& request) {
  if (request.bits < 6 || request.bits > max_prime_bits)
    refuse("--bits must lie in [6, ", max_prime_bits, "].");
  if (request.slack > largest_slack) refuse("--slack must be at most ", largest_slack, ".");
  if (request.max_cofactor < 1 || request.max_cofactor > largest_cofactor) {
    refuse("--max-cofactor must lie in [1, ", largest_cofactor, "].");
  }
  if (request.count < 1) refuse("--count must be at least 1.");
}

/// The pairs of powers that some cofactor could bring to the right size, by their imbalance.
std::map<std::size_t, std::vector<Candidate>> pairs_by_imbalance(const SearchRequest& request) {
  const auto [small, large] = checked_degrees(request.degrees);
  const std::size_t reach = request.slack + bit_length(request.max_cofactor) + 1;
  std::map<std::size_t, std::vector<Candidate>> pairs;
  for (Torsion alice{small, 2}; bit_length(alice.order()) <= request.bits; ++alice.exponent) {
    Torsion bob{large, 2};
    for (Integer product = alice.order() * bob.order(); bit_length(product) <= request.bits;
         product *= large) {
      const Candidate pair{alice, bob};
      if (bit_length(product) + reach >= request.bits) pairs[pair.described().imbalance()].push_back(pair);
      ++bob.exponent;
    }
  }
  return pairs;
}

/// The numbers of the right size that these pairs give, by falling spare bits.
std::vector<Candidate> with_cofactors(const std::vector<Candidate>& pairs, const SearchRequest& request) {
  std::multimap<std::size_t, Candidate> by_top_limb;
  for (const Candidate& candidate : pairs) {
    const Integer product = candidate.alice.order() * candidate.bob.order();
    for (unsigned f = 1; f <= request.max_cofactor && bit_length(product * f) <= request.bits; ++f) {
      const std::size_t bits = bit_length(product * f);  // no power of two, so ±1 leaves this alone
      if (bits + request.slack < request.bits) continue;
      if (f % candidate.alice.degree == 0 || f % candidate.bob.degree == 0) continue;
      for (const int sign : {-1, 1})
        by_top_limb.emplace((bits - 1) % 64, Candidate{candidate.alice, candidate.bob, f, sign});
    }
  }
  std::vector<Candidate> candidates;
  for (const auto& entry : by_top_limb) candidates.push_back(entry.second);
  return candidates;
}

}  // namespace

std::vector<FoundPrime> search(const SearchRequest& request, const Progress& progress) {
  check_limits(request);
  std::vector<FoundPrime> found;
  // Candidates are tested in the order of their rank, so the search can stop when it has enough.
  for (const auto& [imbalance, pairs] : pairs_by_imbalance(request)) {
    for (const Candidate& candidate : with_cofactors(pairs, request)) {
      progress("searching: " + std::to_string(found.size()) + " found, at imbalance " +
               std::to_string(imbalance));
      if (is_probable_prime(candidate.value())) found.push_back(candidate.described());
      if (found.size() == request.count) return found;
    }
  }
  return found;
}

}  // namespace sidh::codegen

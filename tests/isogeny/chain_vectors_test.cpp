#include <set>
#include <stdexcept>
#include <string>

#include <sidh/sidh.hpp>

#include "catalogue/catalogue.hpp"
#include "support/catch.hpp"

namespace sidh::test::chain_vectors_test {
namespace {

ChainApi chain_for(const std::string& prime, std::size_t degree) {
  for (const ChainApi& chain : named(catalogue().chains, {prime})) {
    if (chain.degree == degree) return chain;
  }
  throw std::out_of_range{"The catalogue lacks this degree on " + prime};
}

}  // namespace

TEST_CASE("Chains on 14 primes agree with PARI/GP", "[isogeny]") {
  std::set<std::string> primes;
  for (const Record& record : read_vectors("chains")) {
    const std::string& prime = record.text("prime");
    CAPTURE(prime, record.text("count"));
    primes.insert(prime);
    const auto first =
        chain_for(prime, record.number("ell"))
            .quotient(record.bytes("a"), record.bytes("kernel"), record.number("e"), record.bytes("point"));
    REQUIRE(verdict(first) == record.text("verdict"));
    if (!first) continue;
    CHECK(to_hex(first->j_invariant) == record.text("j"));
    const auto second = chain_for(prime, record.number("ell2"))
                            .quotient(first->coefficient, first->point, record.number("e2"), first->point);
    CHECK(to_hex(second->j_invariant) == record.text("j2"));
    CHECK(second->point.empty());
  }
  CHECK(primes.size() == 14);
}

}  // namespace sidh::test::chain_vectors_test

#include <cstddef>
#include <string>
#include <vector>

#include <sidh/params/p182.hpp>
#include <sidh/params/sqisign_664.hpp>

#include "catalogue/surfaces.hpp"
#include "support/backends.hpp"
#include "support/catch.hpp"

namespace sidh::test::vectors_test {
namespace {

/// What a record says of one factor. It is empty where the record knows only the other.
Factor expected_factor(const Record& record, std::size_t index) {
  Factor factor{word(record.text("j"), index)};
  if (factor[0].empty()) return {};
  for (int k = 1; record.has("mark" + std::to_string(k)); ++k)
    factor.push_back(word(record.text("mark" + std::to_string(k)), index));
  return factor;
}

bool agrees(const Record& record, const Factor& first, const Factor& second) {
  const Factor other = expected_factor(record, 1);
  return first == expected_factor(record, 0) && (other.empty() || second == other);
}

void check_record(const Record& record, const SurfaceApi& api, bool from_above) {
  CAPTURE(record.text("count"), api.backend, from_above);
  const auto image = api.chain(record, from_above);
  const std::string& expected = record.text("verdict");
  REQUIRE(verdict(image) == (expected == "either" ? "ok" : expected));
  if (image) CHECK((agrees(record, (*image)[0], (*image)[1]) || agrees(record, (*image)[1], (*image)[0])));
}

/// These are not worth optimising, since their kernels come from the catalogue.
template <class Prime>
void add_lesser_backends(std::vector<SurfaceApi>& all, const std::string& expression) {
  for_each_lesser_backend<Prime>([&]<class Backend>(Backend) {
    all.push_back({expression, std::string{Backend::name}, public_chain<Fp2<PrimeOn<Prime, Backend>>>});
  });
}

}  // namespace

TEST_CASE("Isogenies between products agree with Kani's lemma in PARI/GP, on every backend", "[surface]") {
  std::vector<SurfaceApi> all = catalogue().surfaces;
  add_lesser_backends<primes::P182>(all, "2^91*3^57-1");
  add_lesser_backends<primes::Sqisign664>(all, "17*2^664-1");

  const auto records = read_vectors("surfaces");
  CHECK(records.size() == 47);
  for (const Record& record : records) {
    for (const SurfaceApi& api : named(all, {record.text("prime")})) {
      check_record(record, api, false);
      if (record.has("above1")) check_record(record, api, true);
    }
  }
}

}  // namespace sidh::test::vectors_test

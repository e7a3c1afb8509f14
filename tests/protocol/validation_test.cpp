#include <set>
#include <stdexcept>
#include <string>

#include "catalogue/catalogue.hpp"
#include "support/catch.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test::validation_test {
namespace {

std::vector<ExchangeApi> sets_with_bad_keys() {
  const auto first = [](std::string_view name) { return entry(catalogue().exchanges, name); };
  return {first("p503"), first("p751"), first("p751_cln")};
}

/// The bytes in the comment "LABEL: HEX".
Bytes commented(const Record& record, const std::string& label) {
  for (const std::string& comment : record.comments) {
    if (comment.starts_with(label + ": ")) return from_hex(comment.substr(label.size() + 2));
  }
  throw std::out_of_range{"The record has no comment " + label};
}

}  // namespace

TEST_CASE("Validation gives one of the listed verdicts on every key", "[protocol]") {
  for (const auto& dh : sets_with_bad_keys()) {
    for (const Record& record : read_vectors("bad_keys_" + dh.name)) {
      const PartyApi& owner = record.text("owner") == "alice" ? dh.alice : dh.bob;
      const std::string found = verdict(owner.validate(record.bytes("pk"), SeededRandom{}));
      CAPTURE(dh.name, record.text("count"), record.comments.front(), record.text("verdict"), found);
      CHECK(record.text("verdict").find(found) != std::string::npos);
    }
  }
}

// Some of these keys put (0, 0) in the kernel, where the reference returns a wrong value.
TEST_CASE("A key that passes validation gives the true j-invariant", "[protocol]") {
  for (const auto& dh : sets_with_bad_keys()) {
    const VectorFile file = read_vector_file(vector_path("bad_keys_" + dh.name));
    for (const Record& record : file.records) {
      if (record.text("verdict") != "ok") continue;
      const PartyApi& receiver = record.text("owner") == "alice" ? dh.bob : dh.alice;
      for (const std::string probe : {"probe 1", "probe 2"}) {
        CAPTURE(dh.name, record.text("count"), record.comments.front(), probe);
        const Bytes secret = commented(file.preamble, probe + " for keys owned by " + record.text("owner"));
        CHECK(text(receiver.agree(secret, record.bytes("pk"))) ==
              to_hex(commented(record, "true ss for " + probe)));
      }
    }
  }
}

TEST_CASE("On p431, 12 of Alice's 16 honest keys are subfield curves", "[protocol]") {
  const PartyApi alice = entry(catalogue().exchanges, "p431").alice;
  std::multiset<std::string> verdicts;
  for (std::uint8_t secret = 0; secret < 16; ++secret) {
    verdicts.insert(verdict(alice.validate(*alice.public_key(Bytes{secret}), SeededRandom{secret})));
  }
  CHECK(verdicts.count("subfield_curve") == 12);
  CHECK(verdicts.count("ok") == 4);
}

}  // namespace sidh::test::validation_test

#include <cstdint>
#include <string>

#include <sidh/compression.hpp>
#include <sidh/params/p182.hpp>

#include "catalogue/catalogue.hpp"
#include "support/catch.hpp"
#include "support/resources.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test::compression_test {
namespace {

/// The functions for one party's keys, and those of the party that receives them.
struct Direction {
  PartyApi owner;
  PartyApi receiver;
  CompressorApi own;
  CompressorApi received;
};

std::vector<Direction> directions(const std::string& exchange, const std::string& compression) {
  const auto dh = entry(catalogue().exchanges, exchange);
  const auto small = entry(catalogue().compressions, compression);
  return {{dh.alice, dh.bob, small.alice, small.bob}, {dh.bob, dh.alice, small.bob, small.alice}};
}

/// Every way to make and to use the compressed form of a key gives what the key itself gives.
void check_round_trip(const Direction& way, const Keys& keys, const Bytes& compressed,
                      const Bytes& peer_secret, const std::string& shared) {
  CHECK(text(way.own.compressed_public_key(keys.secret_key)) == to_hex(compressed));
  CHECK(text(way.received.agree(peer_secret, compressed)) == shared);
  const Bytes equivalent = *way.own.decompress(compressed);
  CHECK(text(way.own.compress(equivalent)) == to_hex(compressed));
  CHECK(text(way.receiver.agree(peer_secret, equivalent)) == shared);
}

void check_vectors(const std::string& file, const std::string& exchange, const std::string& compression) {
  const auto ways = directions(exchange, compression);
  for (const Record& record : read_vectors(file)) {
    const auto check = [&](const Direction& way, const std::string& own, const std::string& peer) {
      CAPTURE(file, record.text("count"), own);
      const Keys keys{record.bytes("sk_" + own), record.bytes("pk_" + own)};
      CHECK(text(way.own.compress(keys.public_key)) == record.text("cpk_" + own));
      check_round_trip(way, keys, record.bytes("cpk_" + own), record.bytes("sk_" + peer), record.text("ss"));
    };
    check(ways[0], "a", "b");
    check(ways[1], "b", "a");
  }
}

}  // namespace

TEST_CASE("Compression gives the known answers on both kinds of generators", "[compression]") {
  for (const std::string set : {"p434", "p503", "p610", "p751"}) {
    // The second round of an exchange does not depend on the generators.
    check_vectors("compressed_sidh_" + set, set, set + "_compressed");
    check_vectors("compressed_sidh_stdgen_" + set, set, set);
  }
}

TEST_CASE("Fresh keys survive compression on other sets, with a cofactor too", "[compression]") {
  for (const std::string set : {"p182", "p217", "p964", "djp"}) {
    for (const Direction& way : directions(set, set)) {
      for (std::uint64_t round = 0; round < (set == "p964" ? 1U : 25U); ++round) {
        CAPTURE(set, round);
        const Keys keys = way.owner.generate(SeededRandom{2 * round});
        const Bytes peer = way.receiver.generate(SeededRandom{2 * round + 1}).secret_key;
        check_round_trip(way, keys, *way.own.compress(keys.public_key), peer,
                         to_hex(*way.receiver.agree(peer, keys.public_key)));
      }
    }
  }
}

TEST_CASE("On p431, every key survives compression or has no canonical basis", "[compression]") {
  const auto check = [](const Direction& way, std::uint8_t own_secrets, std::uint8_t peer_secrets) {
    int survivors = 0;
    for (std::uint8_t k = 0; k < own_secrets; ++k) {
      CAPTURE(+own_secrets, +k);
      const Keys keys{{k}, *way.owner.public_key(Bytes{k})};
      const auto compressed = way.own.compress(keys.public_key);
      if (!compressed) {
        CHECK(verdict(compressed) == "no_canonical_basis");
        CHECK(verdict(way.own.compressed_public_key(keys.secret_key)) == "no_canonical_basis");
        continue;
      }
      ++survivors;
      for (std::uint8_t peer = 0; peer < peer_secrets; ++peer) {
        check_round_trip(way, keys, *compressed, {peer},
                         to_hex(*way.receiver.agree(Bytes{peer}, keys.public_key)));
      }
    }
    CHECK(2 * survivors > own_secrets);
  };
  const auto ways = directions("p431", "p431");
  check(ways[0], 16, 27);
  check(ways[1], 27, 16);
}

TEST_CASE("Every bad compressed key is refused", "[compression]") {
  const auto p751 = entry(catalogue().compressions, "p751");
  for (const Record& record : read_vectors("bad_compressed_p751")) {
    CAPTURE(record.text("owner"), record.text("why"));
    const CompressorApi& owner = record.text("owner") == "alice" ? p751.alice : p751.bob;
    CHECK(verdict(owner.decompress(record.bytes("cpk"))) != "ok");
  }
}

TEST_CASE("A key that is no basis is not compressed", "[compression]") {
  const auto p503 = entry(catalogue().compressions, "p503");
  for (const Record& record : read_vectors("bad_keys_p503")) {
    const std::string& reasons = record.text("verdict");
    if (reasons == "ok" || reasons == "subfield_curve") continue;
    CAPTURE(record.text("count"), reasons);
    const CompressorApi& owner = record.text("owner") == "alice" ? p503.alice : p503.bob;
    CHECK(verdict(owner.compress(record.bytes("pk"))) != "ok");
  }
}

TEST_CASE("With any bit flipped, a compressed key is refused or is the one encoding of another",
          "[compression]") {
  for (const Direction& way : directions("djp", "djp")) {
    const Bytes honest = *way.own.compress(way.owner.generate(SeededRandom{}).public_key);
    const Bytes secret = way.receiver.generate(SeededRandom{1}).secret_key;
    CHECK(verdict(way.own.decompress(ByteView{honest}.subspan(1))) == "wrong_length");
    for (std::size_t bit = 0; bit < 8 * honest.size(); ++bit) {
      CAPTURE(bit);
      const Bytes changed = with_bit_flipped(honest, bit);
      const auto shared = way.received.agree(secret, changed);
      if (const auto key = way.own.decompress(changed)) {
        CHECK(text(way.own.compress(*key)) == to_hex(changed));
        CHECK(text(way.receiver.agree(secret, *key)) == text(shared));
      }
    }
  }
}

TEST_CASE("Every key survives compression on a prime where small elements are squares", "[compression]") {
  const auto ways = directions("smooth513", "smooth513");
  for (const std::size_t owner : {0U, 1U}) {
    const Direction& way = ways[owner];
    for (std::uint8_t k = 0; k < 8 + owner; ++k) {  // the orders are 8 and 9
      CAPTURE(owner, +k);
      const Keys keys{{k}, *way.owner.public_key(Bytes{k})};
      check_round_trip(way, keys, *way.own.compress(keys.public_key), {5},
                       to_hex(*way.receiver.agree(Bytes{5}, keys.public_key)));
    }
  }
}

// An honest key gets there about once in 130,000. compressed_kem_test.cpp has one.
TEST_CASE("Indices go on past the 17 that the format lists", "[compression]") {
  using F = Fp2<primes::P182>;
  const F a = starting_curve<params::P182>().coefficient();
  const auto denominator = [](unsigned r) { return F{1, 2 * r * r}; };
  unsigned r = 0;
  for (int listed = 0; listed < 17;) listed += denominator(++r).is_square_vartime() ? 0 : 1;

  int found = 0;
  for (unsigned index = 17; index < 256; ++index) {
    const F x = -a / denominator(++r);
    const auto basis = detail::EntangledBasis<primes::P182>::from_hints_vartime(a, {1, index});
    CHECK(basis.has_value() == (!x.is_square_vartime() && detail::cubic(a, x).is_square_vartime()));
    if (basis && basis->p == x) ++found;
  }
  CHECK(found > 30);  // of about 60
}

TEST_CASE("Compression runs in 128 KB of stack", "[compression]") {
  const auto ways = directions("p751", "p751");
  const Record record = read_vectors("compressed_sidh_stdgen_p751").front();
  const KemApi kem = entry(catalogue().kems, "p751_compressed");
  Source random = SeededRandom{};
  bool worked = false;
  const Resources used = resources_of([&] {
    const auto works = [&](const Direction& way, const std::string& own, const std::string& peer) {
      return way.own.compress(record.bytes("pk_" + own)) &&
             way.own.compressed_public_key(record.bytes("sk_" + own)) &&
             way.own.decompress(record.bytes("cpk_" + own)) &&
             way.received.agree(record.bytes("sk_" + peer), record.bytes("cpk_" + own));
    };
    worked = works(ways[0], "a", "b") && works(ways[1], "b", "a") && kem.round_trip(random);
  });
  CHECK(worked);
  CHECK(used.stack_bytes <= 128 * 1024UL);
}

}  // namespace sidh::test::compression_test

#include <array>
#include <cstdint>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <sidh/params/p431.hpp>
#include <sidh/sidh.hpp>

#include "support/catch.hpp"
#include "support/outcome.hpp"

namespace sidh::test::primitives_test {
namespace {

Bytes shake(ByteView first, ByteView second, std::size_t size) {
  Bytes out(size);
  detail::shake256(out, {first, second});
  return out;
}

std::string bits_of(const Scalar& k) {
  std::string bits;
  for (std::size_t i = k.size(); i-- > 0;) bits += k.bit(i).reveal() ? '1' : '0';
  return bits;
}

}  // namespace

// The expected values are those of Python's hashlib.
TEST_CASE("SHAKE256 is right at every length and split across two blocks", "[core]") {
  CHECK(to_hex(shake({}, {}, 32)) == "46B9DD2B0BA88D13233B3FEB743EEB243FCD52EA62B81B82B50C27646ED5762F");
  CHECK(to_hex(shake(Bytes(200, 0xA3), {}, 512)).substr(960) ==
        "6A1A9D7846436E4DCA5728B6F760EEF0CA92BF0BE5615E96959D767197A0BEEB");

  Bytes message;
  Bytes digests;
  for (std::size_t size = 0; size < 300; ++size) {
    const ByteView all{message};
    digests = joined({digests, shake(all.first(size / 3), all.subspan(size / 3), size)});
    message.push_back(static_cast<std::uint8_t>(size));
  }
  CHECK(to_hex(shake(digests, {}, 32)) == "396E99894C444C730FCBBA64691A118B6550823D0738058008C8A2D82C21C4F8");
}

TEST_CASE("Choices follow Boolean logic", "[core]") {
  for (const unsigned a : {0U, 1U}) {
    for (const unsigned b : {0U, 1U}) {
      CHECK((Choice::from_bit(a) & Choice::from_bit(b)).reveal() == (a + b == 2));
      CHECK((Choice::from_bit(a) | Choice::from_bit(b)).reveal() == (a + b >= 1));
      CHECK((Choice::from_bit(a) ^ !Choice::from_bit(b)).reveal() == (a == b));
    }
  }
  CHECK(Choice::is_zero(0).reveal());
  CHECK(Choice::from_mask(0).mask() == 0);
  for (int bit = 0; bit < 64; ++bit) {
    CHECK_FALSE(Choice::is_zero(std::uint64_t{1} << bit).reveal());
    CHECK(Choice::from_mask(std::uint64_t{1} << bit).mask() == ~std::uint64_t{0});
  }
}

TEST_CASE("A scalar reads integers, bytes and words alike", "[core]") {
  const std::array<std::uint8_t, 3> bytes{0x05, 0x01, 0x00};
  const std::array<std::uint64_t, 2> words{0x105, 0};
  CHECK(bits_of(Scalar{0x105}.trimmed_vartime()) == "100000101");
  CHECK(bits_of(Scalar{bytes}.trimmed_vartime()) == "100000101");
  CHECK(bits_of(Scalar{words}.trimmed_vartime()) == "100000101");
  CHECK(bits_of(Scalar{bytes}.truncated(4)) == "0101");
  CHECK_FALSE(Scalar{bytes}.truncated(2).bit(2).reveal());
  CHECK(Scalar{words}.size() == 128);
  CHECK_THROWS_AS(Scalar{-1}, std::invalid_argument);
}

TEST_CASE("A scalar keeps its value, whatever becomes of its digits", "[core]") {
  using Words = std::vector<std::uint64_t>;
  const Scalar five = Words{5};
  const Words seven{7};  // in the memory that the last line gave back
  CHECK(Fp<primes::P431>{2}.pow(five) == Fp<primes::P431>{32});
  CHECK(Fp<primes::P431>{2}.pow(Words{5}) == Fp<primes::P431>{32});

  std::vector<Scalar> kept;
  for (std::uint8_t k = 1; k <= 3; ++k) {
    kept.push_back(Scalar{Bytes{k, 1}}.trimmed_vartime());
    kept.emplace_back(std::array<std::uint64_t, 2>{k, 1});
  }
  kept[0] = kept[4];
  kept.resize(2, 0);
  CHECK(bits_of(kept[0]) == "100000011");
  CHECK(bits_of(kept[1].trimmed_vartime()) == '1' + std::string(63, '0') + '1');
  CHECK(Scalar{Words{}}.size() == 0);

  for (const std::size_t length : {1U, 48U, 49U, 500U}) {  // in the object, and on the heap
    Words digits(length, 3);
    Natural n = Natural::from_words(digits);
    const Natural before = n;
    std::vector<Scalar> scalars{digits, std::span{digits}, n, 0};
    scalars.back() = scalars.front();
    digits.assign(2 * length, 7);
    n += 2;
    for (const Scalar& k : scalars) CHECK(Natural{k} == before);
  }

  constexpr Scalar constant{5};
  STATIC_REQUIRE(constant.trimmed_vartime().size() == 3);
  STATIC_REQUIRE(Scalar{std::array<std::uint8_t, 2>{0, 1}}.trimmed_vartime().size() == 9);
}

TEST_CASE("Residues follow the integers modulo a prime power", "[core]") {
  const auto check = []<class R>(const R& one) {
    const std::uint64_t n = R::modulus[0];
    for (std::uint64_t a = 0; a < n; ++a) {
      const R x{{a}};
      const R y{{(7 * a + 3) % n}};
      CHECK((x * y - x + y).value()[0] == ((a + 1) * y.value()[0] + n - a) % n);
      CHECK(x.is_unit().reveal() == (std::gcd(a, n) == 1));
      if (x.is_unit().reveal()) CHECK((x * x.inverse()).value() == one.value());
    }
  };
  check(detail::Residue<2, 7>::one());
  check(detail::Residue<3, 5>::one());

  // This modulus fills one limb, and leaves the top one empty.
  const auto one = detail::Residue<2, 63>::one();
  CHECK((-one * -one).value() == one.value());
}

TEST_CASE("The system's random source fills a long span to its end", "[core]") {
  Bytes bytes(1000);
  SystemRandom{}(bytes);
  for (std::size_t at = 0; at < bytes.size(); at += 20) {
    CHECK(to_hex(ByteView{bytes}.subspan(at, 20)) != std::string(40, '0'));
  }
}

TEST_CASE("Secret bytes are wiped when they move", "[core]") {
  const std::array<std::uint8_t, 2> bytes{0xAB, 0xCD};
  detail::SecretBytes<2> first{bytes};
  const ByteView left_behind = first.bytes();
  const detail::SecretBytes<2> second{std::move(first)};
  CHECK(to_hex(second.bytes()) == "ABCD");
  CHECK(to_hex(left_behind) == "0000");
}

TEST_CASE("The version macros agree with the build", "[core]") {
  const std::string from_number = std::to_string(SIDH_VERSION / 10000) + '.' +
                                  std::to_string(SIDH_VERSION / 100 % 100) + '.' +
                                  std::to_string(SIDH_VERSION % 100);
  CHECK(from_number == SIDH_VERSION_STRING);
  const std::string from_build = SIDH_PROJECT_VERSION;  // NOLINT(readability-redundant-string-init)
  CHECK(from_number == from_build);
}

}  // namespace sidh::test::primitives_test

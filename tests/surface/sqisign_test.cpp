#include <cstddef>
#include <cstdint>
#include <string>

#include <sidh/params/sqisign_324.hpp>

#include <sidh/sqisign/canonical.hpp>
#include "catalogue/catalogue.hpp"
#include "support/catch.hpp"

namespace sidh::test::sqisign_test {

TEST_CASE("The verifier for SQIsign gives the crate's verdicts", "[surface]") {
  static_cast<void>(catalogue());  // which turns the vector units on
  for (const char* file : {"sqisign", "sqisign_altered"}) {
    for (const Record& record : read_vectors(file)) {
      CAPTURE(file, record.text("count"), record.comments);
      CHECK(verify_sqisign(record.bytes("pk"), record.bytes("msg"), record.bytes("sig")) ==
            (record.text("verdict") == "ok"));
    }
  }
}

TEST_CASE("The verifier for SQIsign refuses every other length, and the singular curves", "[surface]") {
  const Record record = read_vectors("sqisign").front();
  const Bytes key = record.bytes("pk");
  const Bytes message = record.bytes("msg");
  const Bytes signature = record.bytes("sig");
  const auto resized = [](Bytes bytes, std::size_t size) {
    bytes.resize(size);
    return bytes;
  };
  for (std::size_t size = 0; size <= 407; ++size) {
    CHECK(verify_sqisign(resized(key, size), message, signature) == (size == key.size()));
    CHECK(verify_sqisign(key, message, resized(signature, size)) == (size == signature.size()));
  }

  using F = Fp2<primes::Sqisign324>;
  for (const F& a : {F{2}, F{-2}, F{0}}) {
    const auto with_curve = [&](ByteView bytes) { return joined({a.to_bytes(), bytes.subspan(F::size)}); };
    CHECK_FALSE(verify_sqisign(with_curve(key), message, signature));
    CHECK_FALSE(verify_sqisign(key, message, with_curve(signature)));
  }
}

// An honest signer needs such a hint less than once in 2^50, so no known signature has one.
TEST_CASE("A hint with no index gives the crate's basis", "[surface]") {
  using F = Fp2<primes::Sqisign324>;
  for (const Record& record : read_vectors("sqisign_bases")) {
    CAPTURE(record.text("count"));
    const auto curve = *Curve<F>::from_coefficient(*F::from_bytes(record.bytes("a")));
    const auto hint = static_cast<std::uint8_t>(record.number("hint"));
    const auto abscissas = [&]() -> std::string {
      const auto basis = detail::sqisign::hinted_basis_vartime(curve, record.number("e"), hint);
      if (!basis) return "no basis";
      return to_hex(
          joined({basis->p.kummer().abscissa()->to_bytes(), basis->q.kummer().abscissa()->to_bytes()}));
    };
    CHECK(abscissas() == record.text("basis"));
    CHECK_FALSE(detail::sqisign::hinted_basis_vartime(curve, record.number("e"), hint == 0 ? 1 : 0));
  }
}

}  // namespace sidh::test::sqisign_test

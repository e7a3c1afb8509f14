// The primes of SQIsign 3.0, its three levels, and the example that verifies at any of them.
#include "../../examples/sqisign/verify.hpp"
#include "arithmetic.hpp"
#include "surfaces.hpp"

namespace sidh::test {
namespace {

template <class Prime>
SignatureApi signatures_on(const char* level) {
  using Scheme = Sqisign<Prime>;
  return {level, [](Source random) { return bytes_of(Scheme::generate_vartime(random).secret_key); },
          [](ByteView secret_key, bool is_checked, ByteView message, Source random) -> Result<Bytes> {
            const auto key = is_checked ? Scheme::SecretKey::from_bytes(secret_key)
                                        : Scheme::SecretKey::from_bytes(secret_key, unchecked);
            if (!key) return key.error();
            return bytes_of(Scheme::sign_vartime(*key, message, random));
          }};
}

}  // namespace
}  // namespace sidh::test

void sidh::test::add_sqisign_primes(Catalogue& catalogue) {
  add_fields<primes::Sqisign324>(catalogue, "3*2^324-1");
  add_fields<primes::Sqisign500>(catalogue, "27*2^500-1");
  add_fields<primes::Sqisign664>(catalogue, "17*2^664-1");
  add_surfaces<primes::Sqisign324>(catalogue, "3*2^324-1");
  add_surfaces<primes::Sqisign500>(catalogue, "27*2^500-1");
  add_surfaces<primes::Sqisign664>(catalogue, "17*2^664-1");
  catalogue.signatures = {signatures_on<primes::Sqisign324>("1"), signatures_on<primes::Sqisign500>("3"),
                          signatures_on<primes::Sqisign664>("5")};
}

bool sidh::test::verify_sqisign(ByteView public_key, ByteView message, ByteView signature) {
  return sqisign::verify(public_key, message, signature);
}

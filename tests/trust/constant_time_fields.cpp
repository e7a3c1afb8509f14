// Fp and Fp2 under Valgrind, on each scalar backend and each shape of prime. Valgrind has no AVX-512, so the
// IFMA kernels run on their twin. The arguments are the backends that must have run, or "leak" for the
// control.
#include "support/taint.hpp"
// The library comes second.
#include <set>
#include <sidh/field/fp2.hpp>
#include <sidh/params/csidh_512.hpp>
#include <sidh/params/p217.hpp>
#include <sidh/params/p434.hpp>
#include <sidh/params/p751.hpp>
#include <sidh/params/p964.hpp>
#include <sidh/params/sqisign_324.hpp>
#include <sidh/params/sqisign_500.hpp>
#include <sidh/params/sqisign_664.hpp>
#include <string_view>
#include <vector>

#include "support/backends.hpp"
#include "support/ifma_twin.hpp"
#include "support/primes.hpp"

namespace sidh::test {
namespace {

using Transcript = std::vector<std::uint8_t>;

void record(Transcript& transcript, std::span<const std::uint8_t> result) {
  expect(is_secret(result), "the result is secret");
  transcript.insert(transcript.end(), result.begin(), result.end());
  make_public(transcript);
}

/// Every kernel, with reduced and with unreduced operands.
template <class F>
void record_operations(Transcript& transcript, const F& a, const F& b) {
  const auto sum = detail::lazy(a) + b;
  const auto large = (sum + sum) + (sum + sum);
  for (const F& result :
       {a + b, a - b, -a, a * b, a.square(), large * (large - b), (large - a).square(), F{large},
        F::select(a.is_zero(), a, b), a.inverse(), F::select(a.is_square(), a, b)}) {
    record(transcript, result.to_bytes());
  }
}

template <class Prime, class Backend>
Transcript transcript_of() {
  using F = Fp2<PrimeOn<Prime, Backend>>;
  using Base = typename F::Base;
  const auto secret = [](const typename Base::Words& limbs) {
    Base x{detail::RawKey{}, limbs};
    make_secret({reinterpret_cast<const std::uint8_t*>(&x), sizeof x});
    return x;
  };
  SecretRandom random;
  const F a = F::random(random);
  const F b = F::random(random);
  // In their sum, a carry runs through all the zero limbs of p + 1.
  const Base largest = secret(detail::subtract(Prime::modulus, {1}));
  const Base small = secret({2});

  Transcript transcript;
  disclosed = {};
  record_operations(transcript, a.real(), b.real());
  record_operations(transcript, a, b);
  record_operations(transcript, F{largest, small}, F{small, largest});
  // sqrt() itself discloses whether there is a root.
  record(transcript, detail::quadratic_root<PrimeOn<Prime, Backend>>(a.square()).to_bytes());
  expect(disclosed.verdicts == 0 && disclosed.bytes == 0, "nothing is disclosed");
  return transcript;
}

std::set<std::string_view> checked;

/// The answers must be those of the portable backend, or a twin could pass by doing nothing.
template <class Prime>
void check_prime() {
  const Transcript expected = transcript_of<Prime, detail::PortableBackend>();
  const auto check = [&]<class Backend>(Backend) {
    expect(transcript_of<Prime, Backend>() == expected, "the backends agree");
    checked.insert(Backend::name);
  };
  for_each_backend<Prime>(check);
  for_each_backend_in<Prime>(detail::BackendList<IfmaTwinBackend>{}, check);
}

template <class... Primes>
void check_primes() {
  (check_prime<Primes>(), ...);
}

/// The control skips the last step of a sum if no limb has a carry to take.
struct LeakyInstructions : IfmaTwinInstructions {
  static Vector minus_where(std::uint32_t mask, const Vector& x, const Vector& y) {
    return mask == 0 ? x : IfmaTwinInstructions::minus_where(mask, x, y);
  }
};

void leak() {
  const auto x = Fp2<PrimeOn<primes::P434, IfmaBackendOn<LeakyInstructions>>>::random(SecretRandom{});
  expect(is_secret(x.square().to_bytes()), "the result is secret");
}

}  // namespace
}  // namespace sidh::test

int main(int argc, char** argv) {
  using namespace sidh;
  using namespace primes;
  using namespace sidh::test;
  const std::set<std::string_view> arguments(argv + 1, argv + argc);
  expect(RUNNING_ON_VALGRIND != 0, "this runs under Valgrind's Memcheck");
  if (arguments.contains("leak")) {
    leak();
    return 0;
  }

  // With no spare bit, 6, 11 and 32 limbs.
  check_primes<PseudoMersenne<384, 317>, PseudoMersenne<704, 245>, PseudoMersenne<2048, 1557>>();
  // With one, 4, 8 and 16 limbs. The first has i^2 = 2.
  check_primes<PseudoMersenne<255, 19, 2>, Csidh512, PseudoMersenne<1023, 361>>();
  // With many, 4, 6, 11 and 16 limbs.
  check_primes<P217, Sqisign324, Sqisign664, P964>();
  // With many and with IFMA, 7, 8 and 12 limbs.
  check_primes<P434, Sqisign500, P751>();
  expect(checked == arguments, "the arguments name the backends that ran");
}

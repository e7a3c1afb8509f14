// Rows for chains on curves and between products, on the five primes of SQIsign 2.0 and 3.0, and for that
// scheme. The inputs are those of the tests.
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <sidh/batch.hpp>
#include <sidh/sqisign.hpp>

#include "../tests/support/primes.hpp"
#include "../tests/support/surfaces.hpp"
#include "arithmetic_rows.hpp"

namespace sidh::bench {
namespace {

/// The vector unit that a chain walks on, or else the scalar backend.
template <class Prime>
std::string unit_name() {
  const std::string_view unit = detail::best_walker(std::type_identity<Fp2<Prime>>{}).unit;
  return std::string{unit == "scalar" ? backend_name<Prime>() : unit};
}

/// A chain on 2 of the full length: alone, and as one of 64 on one core.
template <class Prime>
void add_chains_on_curves(Rows& rows, const std::string& set) {
  using F = Fp2<Prime>;
  constexpr std::size_t e = detail::Modulus<Prime>::zero_bits;
  const auto curve = *Curve<F>::from_coefficient(F{6});
  const auto kernel = [=] { return Point<F>{entangled_basis_vartime(curve, e)->p}; };
  rows.push_back({set, walk_name<Prime>(), "chain",
                  [=] { return repeated(1, [=, k = kernel()] { return isogeny_chain<2>(curve, k, e); }); }});
  rows.push_back({set, unit_name<Prime>(), "chain_of_64", [=] {
                    const std::vector kernels(64, kernel());
                    return Job{repeated(1, [=] { return isogeny_chains(curve, kernels, {{2, e}}, 1); }).run,
                               kernels.size()};
                  }});
}

/// The codomain alone, at about half the length that the prime has room for.
template <class Prime>
void add_chains(Rows& rows, const std::string& set, const std::string& expression) {
  using F = Fp2<Prime>;
  add_chains_on_curves<Prime>(rows, set);
  const auto add = [&](const char* operation, auto chain, bool from_above) {
    rows.push_back(
        {set, unit_name<Prime>(), operation, [=] {
           const test::SurfaceInput<F> in{test::good_record("surfaces", "prime", expression), from_above};
           return repeated(1, [=] { return chain(in.domain, in.first, in.second, in.e, {}).value(); });
         }});
  };
  add("product_chain", product_chain<F>, false);
  add("product_chain_from_above", product_chain_from_above<F>, true);
}

template <class Prime>
void add_level(Rows& rows, const std::string& level, const std::string& expression) {
  const std::string set{Prime::name};
  add_chains<Prime>(rows, set, expression);
  using Scheme = Sqisign<Prime>;
  const auto add = [&](const char* operation, const auto& prepare) {
    rows.push_back({set, unit_name<Prime>(), operation, prepare});
  };
  add("sqisign_generate", [] { return repeated(1, [] { return Scheme::generate_vartime(); }); });
  add("sqisign_sign", [] {
    return repeated(1, [keys = std::make_shared<typename Scheme::KeyPair>(Scheme::generate_vartime())] {
      return Scheme::sign_vartime(keys->secret_key, {});
    });
  });
  add("sqisign_verify", [=] {
    const test::Record record = test::good_record("sqisign", "level", level);
    return repeated(
        1, [key = record.bytes("pk"), message = record.bytes("msg"), signature = record.bytes("sig")] {
          return Scheme::verify(*Scheme::PublicKey::from_bytes(key), message,
                                *Scheme::Signature::from_bytes(signature));
        });
  });
  add("ideal_to_isogeny", [] {
    const auto deuring = *Deuring<Fp2<Prime>>::create();
    return repeated(1, [=] {
      return *deuring.ideal_to_isogeny_vartime(
          *random_ideal_vartime(deuring.algebra(), deuring.algebra().prime() + 1));
    });
  });
}

}  // namespace

void add_surfaces(Rows& rows) {
  add_chains<test::TwoAdic<5, 248>>(rows, "sqisign_248", "5*2^248-1");
  add_chains<test::TwoAdic<65, 376>>(rows, "sqisign_376", "65*2^376-1");
  add_level<primes::Sqisign324>(rows, "1", "3*2^324-1");
  add_level<primes::Sqisign500>(rows, "3", "27*2^500-1");
  add_level<primes::Sqisign664>(rows, "5", "17*2^664-1");
}

}  // namespace sidh::bench

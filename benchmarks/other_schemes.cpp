// Rows for the primes of SQIsign and CSIDH, which have no parameter set.
#include <sidh/params/csidh_512.hpp>
#include <sidh/params/sqisign_324.hpp>
#include <sidh/params/sqisign_500.hpp>
#include <sidh/params/sqisign_664.hpp>

#include "arithmetic_rows.hpp"

namespace sidh::bench {
namespace {

/// The codomain of a chain of degree 2^e, for p = c 2^e - 1, with the strategy at hand.
template <class Prime>
void add_chain_on(Rows& rows) {
  rows.push_back({std::string{Prime::name}, std::string{backend_name<Prime>()}, "isogeny2_chain", [] {
                    using F = Fp2<Prime>;
                    constexpr std::size_t e = detail::Modulus<Prime>::zero_bits;
                    const auto curve = Curve<F>::from_coefficient(F{6}).value();
                    const Point<F> kernel{torsion_basis_vartime<2>(curve, e).value().p};
                    return repeated(1, [=, strategy = detail::default_strategy<2>(e)] {
                      return isogeny_chain<2>(curve, kernel, e, {}, strategy).value();
                    });
                  }});
}

template <class Prime>
void add_sqisign(Rows& rows) {
  add_arithmetic<Prime>(rows, std::string{Prime::name});
  add_chain_on<Prime>(rows);
  test::for_each_lesser_backend<Prime>(
      [&]<class Backend>(Backend) { add_chain_on<detail::PrimeOn<Prime, Backend>>(rows); });
}

}  // namespace

void add_other_schemes(Rows& rows) {
  add_sqisign<primes::Sqisign324>(rows);
  add_sqisign<primes::Sqisign500>(rows);
  add_sqisign<primes::Sqisign664>(rows);
  add_arithmetic<primes::Csidh512>(rows, std::string{primes::Csidh512::name});
}

}  // namespace sidh::bench

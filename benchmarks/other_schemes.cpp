// Rows for the primes of SQIsign, CSIDH and B-SIDH, which have no parameter set.
#include <array>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <sidh/params/bsidh_253.hpp>
#include <sidh/params/csidh_512.hpp>
#include <sidh/params/sqisign_324.hpp>
#include <sidh/params/sqisign_500.hpp>
#include <sidh/params/sqisign_664.hpp>

#include "arithmetic_rows.hpp"

namespace sidh::bench {
namespace {

template <class Prime>
void add_row_on(Rows& rows, const std::string& operation, std::function<Job()> prepare) {
  rows.push_back({std::string{Prime::name}, walk_name<Prime>(), operation, std::move(prepare)});
}

/// The search for a basis varies from curve to curve, so each job runs through the curves of one walk.
template <class Prime>
void add_bases_and_pairings(Rows& rows) {
  using F = Fp2<Prime>;
  constexpr std::size_t e = detail::Modulus<Prime>::zero_bits;
  const auto over_curves = [&](const char* operation, auto work) {
    add_row_on<Prime>(rows, operation, [=] {
      std::vector<std::pair<Curve<F>, Basis<F>>> samples;
      for (auto curve = Curve<F>::from_coefficient(F{6}).value(); samples.size() < 16;) {
        samples.emplace_back(curve, entangled_basis_vartime(curve, e).value());
        curve = isogeny_chain<2>(curve, Point<F>{samples.back().second.p}, e).value();
      }
      const auto run = [=] {
        for (const auto& [curve, basis] : samples) keep(work(curve, basis).value());
        return Bytes{};
      };
      return Job{run, samples.size()};
    });
  };
  over_curves("entangled_basis", [](const Curve<F>& curve, const Basis<F>& /*basis*/) {
    return entangled_basis_vartime(curve, e);
  });
  over_curves("entangled_basis_unchecked", [](const Curve<F>& curve, const Basis<F>& /*basis*/) {
    return entangled_basis_vartime(curve, e, unchecked);
  });
  over_curves("weil_pairing", [](const Curve<F>& curve, const Basis<F>& basis) {
    return weil_pairing_vartime<2>(curve, basis, e);
  });
  over_curves("weil_pairing_constant_time", [](const Curve<F>& curve, const Basis<F>& basis) {
    return weil_pairing(curve, basis, Factored{{2, e}});
  });
  over_curves("tate_pairing", [](const Curve<F>& curve, const Basis<F>& basis) {
    return tate_pairing_vartime<2>(curve, basis, e);
  });
}

/// The codomain and one point, by Velu's formulas and by square-root Velu.
template <unsigned Ell, class Prime, class F>
void add_large_degree(Rows& rows) {
  const auto add = [&](const std::string& method, const auto& chain) {
    add_row_on<Prime>(rows, "isogeny" + std::to_string(Ell) + "_" + method, [=] {
      const auto curve = Curve<F>::from_coefficient(F{6}).value();
      Point<F> kernel = Point<F>::identity();
      while (!detail::has_order(curve, kernel, Ell).reveal())
        kernel = ladder(curve, Point<F>{F::random()}, (F::characteristic() + 1) / Ell);
      return repeated(1, [=, x = F::random()] {
        std::array points{Point<F>{x}};
        keep(chain(curve, kernel, points).value());
        return points;
      });
    });
  };
  add("velu", [](const auto& curve, const auto& kernel, auto& points) {
    return isogeny_chain<Ell>(curve, kernel, 1, points);
  });
  add("sqrt_velu", [degree = Factored{{Ell, 1}}](const auto& curve, const auto& kernel, auto& points) {
    return isogeny_chain(curve, kernel, degree, points);
  });
}

template <class Prime>
void add_sqisign(Rows& rows) {
  add_arithmetic<Prime>(rows, std::string{Prime::name});
  add_bases_and_pairings<Prime>(rows);
}

}  // namespace

void add_other_schemes(Rows& rows) {
  add_sqisign<primes::Sqisign324>(rows);
  add_sqisign<primes::Sqisign500>(rows);
  add_sqisign<primes::Sqisign664>(rows);
  add_arithmetic<primes::Csidh512>(rows, std::string{primes::Csidh512::name});
  add_large_degree<101, primes::Csidh512, Fp<primes::Csidh512>>(rows);
  add_large_degree<587, primes::Csidh512, Fp<primes::Csidh512>>(rows);
  add_large_degree<76667, primes::Bsidh253, Fp2<primes::Bsidh253>>(rows);
}

}  // namespace sidh::bench

// What the package asks of the library, over Fp or Fp2. sidh/_core.pyi has the signatures as Python sees
// them.
//
// Points have the coordinates of their curve's Weierstrass equation, and the library computes on its
// Montgomery model. The classes in sidh/ see to it that a point lies on the curve that comes with it.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <sidh/isogeny/graph.hpp>
#include <sidh/isogeny/many_chains.hpp>
#include <sidh/isogeny/recorded.hpp>
#include <sidh/sidh.hpp>
#include <sidh/surface.hpp>
#include <string>
#include <utility>
#include <vector>

#include "shapes.hpp"
#include "wire.hpp"

namespace sidh::python {

template <class F>
struct ElementOperations {
  static F element(const Natural& real, [[maybe_unused]] const Natural& imaginary) {
    if constexpr (QuadraticField<F>) {
      return {typename F::Base{real}, typename F::Base{imaginary}};
    } else {
      return F{real};
    }
  }

  static std::vector<Natural> coefficients(const F& x) {
    if constexpr (QuadraticField<F>) {
      return {Natural::from_words(x.real().to_words()), Natural::from_words(x.imaginary().to_words())};
    } else {
      return {Natural::from_words(x.to_words())};
    }
  }

  static Result<F> parse(const std::string& text) { return F::parse(text); }

  static F add(const F& a, const F& b) { return a + b; }
  static F subtract(const F& a, const F& b) { return a - b; }
  static F multiply(const F& a, const F& b) { return a * b; }
  static F inverse(const F& x) { return x.inverse(); }
  static F power(const F& x, const Natural& k) { return detail::UnitGroup<F>::power(x, k); }
  static bool is_square(const F& x) { return x.is_square_vartime(); }
  static Result<F> sqrt(const F& x) { return x.sqrt(); }

  static Result<detail::PartlyFactored> unit_order(const F& x, const detail::PartlyFactored& multiple) {
    return order_vartime(detail::UnitGroup<F>::around(x), x, multiple);
  }
  static Result<Natural> unit_log(const F& base, const F& value, const Factored& order) {
    return log_vartime(detail::UnitGroup<F>::around(base), base, value, order);
  }
};

template <class F>
struct CurveOperations {
  using Model = MontgomeryModel<F>;
  using P = FullPoint<F>;

  static Result<Model> curve(const Weierstrass<F>& equation) { return Model::of_vartime(equation); }
  static Result<Model> curve_from_j(const F& j) { return curve(Weierstrass<F>::from_j_invariant(j)); }
  static Result<Model> quadratic_twist(const Model& e) { return curve(e.equation().quadratic_twist()); }

  /// The folded equation, with the model that curve() gives it.
  static Model folded(const FullCurve<F>& montgomery) {
    const Model model{montgomery};
    return montgomery.b() == F::one() ? model : *curve(model.equation());
  }

  static F j_invariant(const Model& e) { return e.curve().kummer().j_invariant(); }
  static bool is_supersingular(const Model& e) { return sidh::is_supersingular(e.curve().kummer()); }
  static Natural exponent(const Model& e) { return detail::supersingular_exponent_vartime(e.curve().b()); }

  static bool contains(const Model& e, const P& p) { return e.curve().contains(e.to_montgomery(p)); }
  static Point<F> abscissa(const Model& e, const P& p) { return e.to_montgomery(p).kummer(); }

  static Result<P> lift_x(const Model& e, const F& x) {
    const auto p = e.curve().lift(*abscissa(e, {x, F{}}).abscissa());
    if (!p) return p;
    return e.to_weierstrass(*p);
  }

  static P negative(const Model& e, const P& p) { return e.to_weierstrass(-e.to_montgomery(p)); }
  static P sum(const Model& e, const P& p, const P& q) {
    return e.to_weierstrass(detail::unchecked_sum(e.curve(), e.to_montgomery(p), e.to_montgomery(q)));
  }
  static P multiple(const Model& e, const P& p, const Natural& k) {
    return e.to_weierstrass(detail::PointGroup<F>{e.curve()}.power(e.to_montgomery(p), k));
  }

  static Result<detail::PartlyFactored> order(const Model& e, const P& p,
                                              const detail::PartlyFactored& multiple) {
    return order_vartime(detail::KummerLine<F>{e.curve().kummer()}, abscissa(e, p), multiple);
  }
  static Result<Natural> log(const Model& e, const P& base, const P& p, const Factored& order) {
    return log_vartime(detail::PointGroup<F>{e.curve()}, e.to_montgomery(base), e.to_montgomery(p), order);
  }
  static Result<std::vector<Natural>> coordinates(const Model& e, const P& p, const P& q, const P& r,
                                                  const Factored& order) {
    return detail::coordinates_vartime<F>({e.curve(), e.to_montgomery(p), e.to_montgomery(q)},
                                          std::array{e.to_montgomery(r)}, order);
  }

  static Result<F> weil_pairing(const Model& e, const P& p, const P& q, const Natural& n) {
    if (n == 0) return Error::out_of_range;
    return detail::weil(e.curve(), e.to_montgomery(p), e.to_montgomery(q), n);
  }
  static Result<F> tate_pairing(const Model& e, const P& p, const P& q, const Natural& n) {
    return detail::any_tate_pairing_vartime(e.curve(), e.to_montgomery(p), e.to_montgomery(q), n);
  }

  static std::vector<P> two_torsion(const Model& e) {
    std::vector<P> points;
    for (const auto& [x, z] : detail::two_torsion_vartime(e.curve().kummer()))
      points.push_back(e.to_weierstrass({x, F{}, z}));
    return points;
  }

  static std::vector<F> isomorphism_scales(const Model& from, const Model& to) {
    return detail::isomorphism_scales_vartime(from.equation(), to.equation());
  }
  static P isomorphic_image(const Model& from, const Model& to, const F& u, const P& p) {
    return detail::CoordinateChange<F>::between(from.equation(), to.equation(), u)(p);
  }

  // The rest are for Fp2.

  static Model supersingular_curve() { return folded(sidh::supersingular_curve<F>()); }

  static std::pair<P, P> torsion_basis(const Model& e, const Factored& order) {
    const auto [p, q] = value_of(detail::full_basis_vartime(e.curve(), order));
    return {e.to_weierstrass(p), e.to_weierstrass(q)};
  }

  /// The curve with B = 1 on which these are x(P), x(Q) and x(P - Q), and P and Q.
  static std::pair<Model, std::pair<P, P>> from_abscissas(const F& p, const F& q, const F& difference) {
    const Basis<F> basis{p, q, difference};
    const FullCurve<F> montgomery{value_of(Curve<F>::from_basis(basis))};
    const auto points = value_of(detail::points_of_basis_vartime(montgomery, basis));
    return {Model{montgomery}, {points[0], points[1]}};
  }

  /// Each j-invariant, followed by its neighbours.
  static std::vector<std::vector<Bytes>> graph(unsigned ell) {
    std::vector<std::vector<Bytes>> rows;
    value_of(detail::explore_graph_vartime<F>(ell, [&](const F& j, const std::vector<F>& neighbours) {
      rows.push_back({to_bytes(j)});
      for (const F& neighbour : neighbours) rows.back().push_back(to_bytes(neighbour));
    }));
    return rows;
  }
};

template <class F>
struct IsogenyOperations {
  using Curves = CurveOperations<F>;
  using Model = MontgomeryModel<F>;
  using P = FullPoint<F>;

  template <class T>
  using Shared = std::shared_ptr<const T>;
  using Chain = detail::RecordedIsogeny<F>;
  using ManyChains = detail::ManyChains<F>;
  using Map = detail::Homomorphism<F>;
  using ProductChain = detail::RecordedProductIsogeny<F>;
  using ProductMap = detail::ProductHomomorphism<F>;

  static Result<std::vector<Point<F>>> kernels(const Model& e, unsigned ell) {
    if (ell == 2) return detail::two_torsion_vartime(e.curve().kummer());
    if (ell >= detail::neighbour_degree_limit || !detail::is_prime(ell)) return Error::out_of_range;
    return detail::kernels_vartime(e.curve().kummer(), ell);
  }

  static std::pair<Shared<Chain>, Model> chain(const Model& e, const Point<F>& kernel,
                                               const Factored& degree) {
    const auto chain =
        std::make_shared<const Chain>(value_of(Chain::from_kernel_vartime(e.curve(), kernel, degree)));
    return {chain, Curves::folded(chain->codomain())};
  }

  static Shared<ManyChains> many_chains(const Model& e, const Factored& degree) {
    return std::make_shared<const ManyChains>(e.curve().kummer(), degree);
  }
  static std::size_t group_size(const Shared<ManyChains>& chains) { return chains->group_size(); }

  /// What chain() gives for each kernel, or nothing where it would fail.
  static std::vector<std::optional<Model>> codomains(const Shared<ManyChains>& chains, const Model& e,
                                                     const std::vector<Bytes>& kernels) {
    std::vector<Point<F>> abscissas;
    abscissas.reserve(kernels.size());
    for (const Bytes& kernel : kernels) abscissas.push_back(Curves::abscissa(e, Wire<P>::in(kernel)));
    std::vector<std::optional<Model>> models(kernels.size());
    chains->run(abscissas, [&](std::size_t k, const typename ManyChains::End& end) {
      if (end)
        models[k] = Curves::folded(detail::twisted_codomain_vartime(e.curve(), end->curve, end->twist.b));
    });
    return models;
  }

  static Shared<Map> map(const Shared<Chain>& chain) { return std::make_shared<const Map>(chain); }
  static F scaling_factor(const Shared<Map>& map) { return map->scaling_factor(); }

  static P image(const Shared<Map>& map, const Model& domain, const P& p) {
    return Model{map->on_abscissas().codomain()}.to_weierstrass((*map)(domain.to_montgomery(p)));
  }

  static Point<F> dual_kernel(const Shared<Chain>& chain, const Model& codomain) {
    const auto [x, z] = value_of(chain->dual_kernel_vartime());
    return Curves::abscissa(codomain, Model{chain->codomain()}.to_weierstrass({x, F{}, z}));
  }

  /// The kernel is generated by (p1, p2) and (q1, q2).
  static std::pair<Shared<ProductChain>, std::pair<Model, Model>> product_chain(const Model& e1,
                                                                                const Model& e2, const P& p1,
                                                                                const P& p2, const P& q1,
                                                                                const P& q2, std::size_t e) {
    const detail::Generators<F> kernel{{paired(e1, e2, p1, p2), paired(e1, e2, q1, q2)}};
    const auto chain = std::make_shared<const ProductChain>(
        value_of(ProductChain::from_kernel_vartime({e1.curve(), e2.curve()}, kernel, e, leg_function())));
    return {chain, {Curves::folded(chain->codomain().first), Curves::folded(chain->codomain().second)}};
  }

  static Shared<ProductMap> product_map(const Shared<ProductChain>& chain) {
    return std::make_shared<const ProductMap>(value_of(ProductMap::of_vartime(chain)));
  }

  static std::pair<P, P> product_image(const Shared<ProductMap>& map, const Model& e1, const Model& e2,
                                       const P& p1, const P& p2) {
    const auto& [e3, e4] = map->on_abscissas().codomain();
    const auto [p3, p4] = (*map)(paired(e1, e2, p1, p2));
    return {Model{e3}.to_weierstrass(p3), Model{e4}.to_weierstrass(p4)};
  }

  /// Its theta null point, and then each kind of its invariants.
  static std::vector<std::vector<F>> jacobian(const Model& e1, const Model& e2, const P& p1, const P& p2,
                                              const P& q1, const P& q2, std::size_t e) {
    const Jacobian<F> end = value_of(detail::jacobian_image<F>(
        {{e1.curve(), e2.curve()}, {paired(e1, e2, p1, p2), paired(e1, e2, q1, q2)}, e, 0}, leg_function()));
    const auto listed = [](const auto& values) { return std::vector<F>(values.begin(), values.end()); };
    return {listed(end.theta_null()), listed(end.rosenhain_invariants()),
            listed(end.igusa_clebsch_invariants()), listed(end.absolute_invariants())};
  }

  /// The isogeny takes p1 to p2, and q1 to q2.
  static std::vector<std::pair<Shared<KaniIsogeny<F>>, Model>> kani(const Model& e1, const Model& e2,
                                                                    const P& p1, const P& p2, const P& q1,
                                                                    const P& q2, const Natural& d,
                                                                    std::size_t e) {
    std::vector<std::pair<Shared<KaniIsogeny<F>>, Model>> both;
    const detail::Generators<F> graph{{paired(e1, e2, p1, p2), paired(e1, e2, q1, q2)}};
    for (const auto& isogeny :
         value_of(detail::kani_factors_vartime<F>({e1.curve(), e2.curve()}, graph, d, e, leg_function())))
      both.emplace_back(std::make_shared<const KaniIsogeny<F>>(isogeny), Curves::folded(isogeny.codomain()));
    return both;
  }

  static P kani_image(const Shared<KaniIsogeny<F>>& map, const Model& domain, const P& p) {
    return Model{map->codomain()}.to_weierstrass(value_of((*map)(domain.to_montgomery(p))));
  }

 private:
  static ProductPoint<F> paired(const Model& e1, const Model& e2, const P& p1, const P& p2) {
    return {e1.to_montgomery(p1), e2.to_montgomery(p2)};
  }

  static detail::LegFunction<F> leg_function() {
    if constexpr (QuadraticField<F>) {
      return shaped_leg_function();
    } else {
      return detail::fastest_leg<F>;
    }
  }
};

}  // namespace sidh::python

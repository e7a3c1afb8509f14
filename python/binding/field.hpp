// The methods that Fp and Fp2 have from operations.hpp.
#pragma once

#include "field_class.hpp"
#include "operations.hpp"

namespace sidh::python {

template <class F>
void bind_field(nb::module_& module, const char* name) {
  FieldClass<F> field{module, name};

  using Units = ElementOperations<F>;
  field.quick("element", Units::element);
  field.quick("coefficients", Units::coefficients);
  field.slow("parse", Units::parse);
  field.quick("add", Units::add);
  field.quick("subtract", Units::subtract);
  field.quick("multiply", Units::multiply);
  field.quick("inverse", Units::inverse);
  field.slow("power", Units::power);
  field.quick("is_square", Units::is_square);
  field.slow("sqrt", Units::sqrt);
  field.slow("unit_order", Units::unit_order);
  field.slow("unit_log", Units::unit_log);

  using Curves = CurveOperations<F>;
  field.slow("curve", Curves::curve);
  field.slow("curve_from_j", Curves::curve_from_j);
  field.slow("quadratic_twist", Curves::quadratic_twist);
  field.quick("j_invariant", Curves::j_invariant);
  field.slow("is_supersingular", Curves::is_supersingular);
  field.quick("exponent", Curves::exponent);
  field.quick("contains", Curves::contains);
  field.quick("abscissa", Curves::abscissa);
  field.slow("lift_x", Curves::lift_x);
  field.quick("negative", Curves::negative);
  field.quick("sum", Curves::sum);
  field.slow("multiple", Curves::multiple);
  field.slow("order", Curves::order);
  field.slow("log", Curves::log);
  field.slow("coordinates", Curves::coordinates);
  field.slow("weil_pairing", Curves::weil_pairing);
  field.slow("tate_pairing", Curves::tate_pairing);
  field.slow("two_torsion", Curves::two_torsion);
  field.slow("isomorphism_scales", Curves::isomorphism_scales);
  field.quick("isomorphic_image", Curves::isomorphic_image);
  if constexpr (QuadraticField<F>) {
    field.slow("supersingular_curve", Curves::supersingular_curve);
    field.slow("torsion_basis", Curves::torsion_basis);
    field.slow("from_abscissas", Curves::from_abscissas);
    field.slow("graph", Curves::graph);
  }

  using Isogenies = IsogenyOperations<F>;
  field.template handle<typename Isogenies::Chain>("Chain");
  field.template handle<typename Isogenies::Map>("Map");
  field.template handle<typename Isogenies::ProductChain>("ProductChain");
  field.template handle<typename Isogenies::ProductMap>("ProductMap");
  field.slow("kernels", Isogenies::kernels);
  field.slow("chain", Isogenies::chain);
  field.template handle<typename Isogenies::ManyChains>("ManyChains");
  field.slow("many_chains", Isogenies::many_chains);
  field.quick("group_size", Isogenies::group_size);
  field.slow("codomains", Isogenies::codomains);
  field.slow("map", Isogenies::map);
  field.quick("scaling_factor", Isogenies::scaling_factor);
  field.slow("image", Isogenies::image);
  field.slow("dual_kernel", Isogenies::dual_kernel);
  field.slow("product_chain", Isogenies::product_chain);
  field.slow("product_map", Isogenies::product_map);
  field.slow("product_image", Isogenies::product_image);
  field.slow("jacobian", Isogenies::jacobian);
  field.template handle<KaniIsogeny<F>>("KaniMap");
  field.slow("kani", Isogenies::kani);
  field.slow("kani_image", Isogenies::kani_image);
}

}  // namespace sidh::python

// Quaternions and their lattices, as methods of Fp2.
#include "quaternions.hpp"

#include <sidh/quaternion/reduction.hpp>
#include <sidh/quaternion/sampling.hpp>

#include "field_class.hpp"
#include "parts.hpp"

void sidh::python::bind_quaternions(nb::module_& module) {
  FieldClass<detail::RuntimeFp2> field{module.attr("Fp2")};
  using Q = const Quaternion&;
  using L = const Lattice&;
  using N = const Integer&;

  field.quick("quaternion", +[](Q x) { return x; });
  field.quick("quaternion_sum", +[](Q x, Q y) { return x + y; });
  field.quick("quaternion_product", +[](Q x, Q y) { return x * y; });
  field.quick("quaternion_inverse", +[](Q x) { return x.inverse(); });
  field.quick("reduced_norm", +[](Q x) { return x.reduced_norm(); });

  field.quick("standard_order", +[] { return standard_order(current_algebra()); });
  field.slow("left_ideal", left_ideal);
  field.slow("lattice_norm", +[](L a) { return a.norm(); });
  field.slow("lattice_contains", +[](L a, Q x) { return a.contains(x); });
  field.slow("lattice_conjugate", +[](L a) { return a.conjugate(); });
  field.slow("lattice_sum", +[](L a, L b) { return a + b; });
  field.slow("lattice_product", +[](L a, L b) { return a * b; });
  field.slow("lattice_multiple", +[](L a, Q x) { return a * x; });
  field.slow("intersection", +[](L a, L b) { return a.intersection(b); });
  field.slow("right_order", +[](L a) { return a.right_order(); });
  field.slow("reduced_basis", reduced_basis);
  field.slow("are_equivalent", are_equivalent);

  field.slow(
      "represent_integer", +[](N m, N seed) {
        detail::RandomStream random{seed};
        return detail::represent_vartime(current_algebra(), m, random);
      });
  field.slow(
      "random_ideal", +[](N n, N seed) {
        detail::RandomStream random{seed};
        return detail::cyclic_ideal_vartime(current_algebra(), n, random);
      });
}

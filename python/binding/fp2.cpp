#include "field.hpp"
#include "parts.hpp"

void sidh::python::bind_fp2(nb::module_& module) { bind_field<detail::RuntimeFp2>(module, "Fp2"); }

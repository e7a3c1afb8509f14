#include "field.hpp"
#include "parts.hpp"

void sidh::python::bind_fp(nb::module_& module) { bind_field<detail::RuntimeFp>(module, "Fp"); }

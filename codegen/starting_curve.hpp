// Supersingular curves to start from. All of this runs under a FieldScope.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sidh/curve/curve.hpp>

#include "field.hpp"
#include "progress.hpp"

namespace sidh::codegen {

using BigCurve = Curve<RuntimeFp2>;

/// SIKE's curve, A = 6, if p = 3 mod 4, and otherwise one with the j-invariant of supersingular_curve().
BigCurve default_curve();

/// The end of a walk of 2-isogenies that never turns back. `curve` must be supersingular.
BigCurve random_walk(BigCurve curve, std::size_t steps, std::uint64_t seed, const Progress& progress);

/// The library's test on pseudo-random points, so that one request always gets one answer.
bool is_supersingular(const BigCurve& curve);

}  // namespace sidh::codegen

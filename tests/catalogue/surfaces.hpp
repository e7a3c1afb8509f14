// Entering a prime's isogenies between products in the catalogue.
#pragma once

#include <array>
#include <string>

#include <sidh/surface.hpp>

#include "catalogue.hpp"
#include "support/marks.hpp"
#include "support/surfaces.hpp"

namespace sidh::test {

template <class F>
Result<std::array<Factor, 2>> factors_of(const Result<ProductImage<F>>& image) {
  if (!image) return image.error();
  std::array<Factor, 2> factors;
  for (std::size_t k = 0; k < 2; ++k) {
    factors[k].push_back(to_hex(image->curves[k].j_invariant().to_bytes()));
    for (const auto& point : image->points) factors[k].push_back(mark_of(image->curves[k], point[k]));
  }
  return factors;
}

template <class F>
Result<std::array<Factor, 2>> public_chain(const Record& record, bool from_above) {
  const SurfaceInput<F> in{record, from_above};
  return factors_of(from_above ? product_chain_from_above(in.domain, in.first, in.second, in.e, in.points)
                               : product_chain(in.domain, in.first, in.second, in.e, in.points));
}

template <class F, class Layout>
Result<std::array<Factor, 2>> chain_in_layout(const Record& record, bool from_above) {
  const SurfaceInput<F> in{record, from_above};
  return factors_of(detail::product_image<F>(
      {in.domain, {in.first, in.second}, in.e, from_above ? 2U : 0U, in.points}, leg_in_layout<F, Layout>));
}

template <class Prime, class Unit>
void add_surfaces_in_lanes(Catalogue& catalogue, const std::string& expression) {
  if (!present_or_skipped(Unit::name, Unit::is_available())) return;
  catalogue.surfaces.push_back(
      {expression, std::string{Unit::name}, chain_in_layout<Fp2<Prime>, detail::VectorLayout<Prime, Unit>>});
}

/// As a program gets it, and then in each layout that this would pass over.
template <class Prime>
void add_surfaces(Catalogue& catalogue, const std::string& expression) {
  using F = Fp2<Prime>;
  catalogue.surfaces.push_back({expression, "the best", public_chain<F>});
  catalogue.surfaces.push_back(
      {expression, std::string{backend_name<Prime>()}, chain_in_layout<F, detail::PlainLayout<F>>});
#if SIDH_DETAIL_X86_64
  if constexpr (detail::Modulus<Prime>::limbs >= detail::least_limbs_for_avx2<Prime>())
    add_surfaces_in_lanes<Prime, detail::Avx2Unit>(catalogue, expression);
#endif
}

}  // namespace sidh::test

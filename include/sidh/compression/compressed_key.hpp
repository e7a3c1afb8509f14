// The wire format of a compressed public key.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "../protocol/keys.hpp"
#include "canonical_basis.hpp"
#include "torsion.hpp"

namespace sidh {
namespace detail {

template <class Residue>
std::array<std::uint8_t, Residue::byte_size> scalar_bytes(const Residue& k) {
  std::array<std::uint8_t, Residue::byte_size> bytes{};
  limbs_to_bytes(bytes, k.value());
  return bytes;
}

/// Reads Count scalars, each below its modulus, and a coefficient, from the front of `bytes`.
template <class Set, Party Owner, std::size_t Count>
struct ScalarsAndCoefficient {
  using Residue = typename CarriedTorsion<Set, Owner>::Residue;
  using F = FieldOf<Set>;
  static constexpr std::size_t size = Count * Residue::byte_size + F::size;

  static Result<ScalarsAndCoefficient> read(Bytes bytes) {
    ScalarsAndCoefficient result;
    for (Residue& scalar : result.scalars) {
      const auto value = limbs_from_bytes<Residue::limbs>(bytes.first(Residue::byte_size));
      if (!is_less(value, Residue::modulus).reveal()) return Error::out_of_range;
      scalar = Residue{value};
      bytes = bytes.subspan(Residue::byte_size);
    }
    const auto a = F::from_bytes(bytes.first(F::size));
    if (!a) return a.error();
    if (const auto curve = curve_with_canonical_basis(*a); !curve) return curve.error();
    result.a = *a;
    return result;
  }

  std::array<Residue, Count> scalars;
  F a;
};

}  // namespace detail

template <class Key>
class Compressed;

/// Three scalars, the curve's coefficient and three bytes of hints (docs/formats.md). from_bytes()
/// makes every check that needs no point arithmetic; decompress() makes the rest.
template <class Set, Party Owner>
class Compressed<PublicKey<Set, Owner>>
    : public detail::PublicValue<Compressed<PublicKey<Set, Owner>>,
                                 detail::ScalarsAndCoefficient<Set, Owner, 3>::size + 3> {
  using Front = detail::ScalarsAndCoefficient<Set, Owner, 3>;
  using Description = detail::KeyDescription<Set, Owner>;
  using Residue = typename Front::Residue;
  static constexpr unsigned flag = detail::first_counter_limit;

 public:
  using Compressed::PublicValue::PublicValue;

  static Result<void> check(detail::Unchecked tag, detail::Bytes bytes) {
    if (const auto description = decode(tag, bytes); !description) return description.error();
    return {};
  }

  /// A common factor changes no kernel, so the matrix is scaled until a0 is 1, or else b0.
  static Compressed encode(detail::Unchecked tag, const Description& description) {
    const auto& [a, hints, matrix] = description;
    const bool by_b0 = !matrix.a0.is_unit().reveal();
    const auto scaled = (by_b0 ? matrix.b0 : matrix.a0).inverse() * matrix;
    const std::array tail{static_cast<std::uint8_t>(hints.first + (by_b0 ? flag : 0)),
                          static_cast<std::uint8_t>(hints.second), static_cast<std::uint8_t>(hints.flips)};
    return {tag,
            {detail::scalar_bytes(by_b0 ? scaled.a0 : scaled.b0), detail::scalar_bytes(scaled.a1),
             detail::scalar_bytes(scaled.b1), a.to_bytes(), tail}};
  }

  static Result<Description> decode(detail::Unchecked /*tag*/, detail::Bytes bytes) {
    const auto front = Front::read(bytes);
    if (!front) return front.error();
    const auto tail = bytes.last(3);
    const detail::Hints hints{tail[0] % flag, tail[1], tail[2]};
    const bool hints_fit = detail::CarriedTorsion<Set, Owner>::ell == 2
                               ? hints.first <= 1 && hints.flips == 0
                               : hints.first >= 1 && hints.first < hints.second && hints.flips < 4;
    const auto& [t, a1, b1] = front->scalars;
    const bool by_b0 = tail[0] >= flag;
    if (!hints_fit || (by_b0 && t.is_unit().reveal())) return Error::not_canonical;
    const Description description{
        front->a, hints, {by_b0 ? t : Residue::one(), by_b0 ? Residue::one() : t, a1, b1}};
    if (!description.matrix.determinant().is_unit().reveal()) return Error::dependent_points;
    return description;
  }
};

}  // namespace sidh

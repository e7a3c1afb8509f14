// A Field whose elements are several of Fp or Fp2, side by side in the lanes of a vector unit.
#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>

#include "fp2.hpp"
#include "lane_ring.hpp"

namespace sidh::detail {

/// A Choice that goes with this field has one bit for each lane.
template <class ItsPrime, class ItsUnit, std::size_t Degree = 2>
class LaneField : public Element<LaneField<ItsPrime, ItsUnit, Degree>, LaneRing<ItsPrime, ItsUnit, Degree>> {
 public:
  using Prime = ItsPrime;
  using Unit = ItsUnit;
  using Ring = LaneRing<Prime, Unit, Degree>;
  using Base = LaneField<Prime, Unit, 1>;
  using Single = std::conditional_t<Degree == 1, Fp<Prime>, Fp2<Prime>>;

  static constexpr std::size_t lanes = Ring::lanes;

  /// On this processor, and for a run-time prime on the current one.
  static bool is_available() { return Unit::is_available() && Ring::Arithmetic::is_present(); }

  using LaneField::Element::Element;
  LaneField() = default;

  /// The same value in every lane.
  [[gnu::noinline]] explicit LaneField(const Single& value) { set(0, lanes, value); }

  template <std::size_t Smaller>
    requires(Smaller < Degree && !Unit::paired)
  explicit LaneField(const LaneField<Prime, Unit, Smaller>& real) {
    std::ranges::copy(real.raw(RawKey{}).words, this->raw(RawKey{}).words.begin());
  }

  [[gnu::noinline]] static LaneField one() { return LaneField{Single::one()}; }

  [[gnu::noinline, nodiscard]] Single lane(std::size_t index) const { return from_parts<Ring::get>(index); }

  /// Sets the lanes [first, end).
  void set(std::size_t first, std::size_t end, const Single& value) {
    for (std::size_t part = 0; part < Degree; ++part)
      Ring::set(this->raw(RawKey{}), part, first, end, part_of(value, part));
  }

  // These are faster, but scale the value by a constant, and back.

  static LaneField scaled(const Single& value) {
    LaneField result{Uninitialized{}};
    for (std::size_t part = 0; part < Degree; ++part)
      Ring::set_scaled(result.raw(RawKey{}), part, 0, lanes, part_of(value, part));
    return result;
  }

  [[nodiscard]] Single scaled_lane(std::size_t index) const { return from_parts<Ring::get_scaled>(index); }

  /// Sets one lane from a lane of a field whose digits are these.
  template <class Other>
  void copy_lane(std::size_t lane, const Other& other, std::size_t index) {
    const std::size_t length = Ring::Arithmetic::digits();
#pragma GCC unroll 4
    for (std::size_t k = 0; k < length; ++k) {
      for (std::size_t part = 0; part < Degree; ++part) {
        this->raw(RawKey{}).words[Ring::place(part, k, lane)] =
            other.raw(RawKey{}).words[Other::Ring::place(part, k, index)];
      }
    }
  }

 private:
  template <auto Get>
  [[nodiscard]] Single from_parts(std::size_t index) const {
    if constexpr (Degree == 1) {
      return Get(this->raw(RawKey{}), 0, index);
    } else {
      return {Get(this->raw(RawKey{}), 0, index), Get(this->raw(RawKey{}), 1, index)};
    }
  }

  static Fp<Prime> part_of(const Single& value, [[maybe_unused]] std::size_t part) {
    if constexpr (Degree == 1) {
      return value;
    } else {
      return part == 0 ? value.real() : value.imaginary();
    }
  }
};

inline Choice in_lane(Choice choice, std::size_t lane) { return Choice::from_bit(choice.mask() >> lane); }

}  // namespace sidh::detail

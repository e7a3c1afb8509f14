// A long list of elements that is written once and read later.
#pragma once

#include <cstddef>

#include "../core/secret.hpp"

namespace sidh::detail {

/// A field whose elements have room to spare keeps them more tightly: see runtime/field.hpp.
template <class F>
class Packed {
 public:
  void reserve(std::size_t count) { elements_.reserve(count); }
  void push_back(const F& x) { elements_.push_back(x); }
  [[nodiscard]] std::size_t size() const { return elements_.size(); }
  F operator[](std::size_t index) const { return elements_[index]; }

 private:
  SecretVector<F> elements_;
};

}  // namespace sidh::detail

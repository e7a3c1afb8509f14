// Views that do not dangle.
//
// A member such as bytes() gives a span into its object. On a temporary, which is gone by the next line, it
// gives a copy instead. So `auto key = Dh::public_key(secret).bytes();` is right, and so is a loop over it.
#pragma once

#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include "secret.hpp"

namespace sidh::detail {

/// Holds the elements of a KeptSpan, and wipes them. Those of a fixed number are bytes.
template <class Element, std::size_t Extent>
struct KeptElements {
  explicit KeptElements(std::span<const Element, Extent> elements) : kept{elements} {}
  [[nodiscard]] std::span<const Element, Extent> view() const { return kept.bytes(); }

  SecretBytes<Extent> kept;
};

template <class Element>
struct KeptElements<Element, std::dynamic_extent> {
  explicit KeptElements(std::span<const Element> elements) : kept(elements.begin(), elements.end()) {}
  [[nodiscard]] std::span<const Element> view() const { return kept; }

  SecretVector<Element> kept;
};

/// A span of its own copy of the elements.
template <class Element, std::size_t Extent = std::dynamic_extent>
class KeptSpan  // NOLINT(*-special-member-functions,*-multiple-inheritance): the copy must come first
    : KeptElements<Element, Extent>,
      public std::span<const Element, Extent> {
  using Span = std::span<const Element, Extent>;

 public:
  explicit KeptSpan(Span elements) : KeptElements<Element, Extent>{elements}, Span{this->view()} {}
  KeptSpan(const KeptSpan& other) : KeptSpan{other.view()} {}
  KeptSpan& operator=(const KeptSpan&) = delete;
};

/// The value of a temporary Result, as `->` shows it. The language makes that an lvalue, whose members would
/// give views. A type asks for this with `using Temporary = detail::Temporary<T>`.
template <class T>
struct Temporary : T {
  explicit Temporary(const T& value) : T(value) {}
  explicit Temporary(T&& value) : T(std::move(value)) {}

  [[nodiscard]] auto bytes() const { return as_rvalue().bytes(); }
  [[nodiscard]] auto powers() const { return as_rvalue().powers(); }
  [[nodiscard]] auto splits() const { return as_rvalue().splits(); }
  [[nodiscard]] auto words() const { return as_rvalue().words(); }

 private:
  [[nodiscard]] const T&& as_rvalue() const { return static_cast<const T&&>(*this); }
};

template <class T>
struct HeldInResult : std::type_identity<T> {};

template <class T>
  requires std::is_same_v<typename T::Temporary, Temporary<T>>
struct HeldInResult<T> : std::type_identity<Temporary<T>> {};

}  // namespace sidh::detail

// The library's parsers: any text is refused, or gives a value that prints and reads back.
#include <algorithm>
#include <cctype>
#include <cstddef>
#include <cstdint>
#include <sidh/core/factored.hpp>
#include <sidh/field/fp2.hpp>
#include <sidh/params/p431.hpp>
#include <string>

#include "../support/expect.hpp"

namespace {

using sidh::test::expect;

template <class Value>
sidh::Result<Value> round_trip(const std::string& text) {
  auto value = Value::parse(text);
  if (value) expect(*Value::parse(value->to_string()) == *value, "a value reads back from its text");
  return value;
}

bool has_long_number(const std::string& text) {
  const auto is_digit = [](unsigned char c, bool digit) { return (std::isxdigit(c) != 0) == digit; };
  return std::search_n(text.begin(), text.end(), 9, true, is_digit) != text.end();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using F = sidh::Fp2<sidh::primes::P431>;
  const std::string text(data, data + size);
  const auto element = round_trip<F>(text);
  const auto real = round_trip<F::Base>(text);
  expect(element || element.error() == sidh::Error::malformed_text, "an element has one error");
  if (real) expect(*element == F{*real}, "Fp2 reads what Fp does");

  const auto agrees = [&](const sidh::Natural& n) {
    expect(sidh::Natural{real->to_words()} == n % 431, "an element is the integer, reduced");
  };
  if (const auto natural = round_trip<sidh::Natural>(text)) agrees(*natural);
  // Trial division of a long number takes seconds under the sanitizers.
  if (has_long_number(text)) return 0;
  if (const auto factored = round_trip<sidh::Factored>(text); factored && factored->bits() < 4096)
    agrees(factored->value());
  return 0;
}

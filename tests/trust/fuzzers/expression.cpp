// The generator's parser: any text gives a value of bounded size, or a Refusal.
#include "codegen/expression.hpp"

#include <cstdint>
#include <optional>
#include <string>

#include "../support/expect.hpp"
#include "codegen/refusal.hpp"

namespace {

template <class Value>
std::optional<Value> unless_refused(Value (*parse)(std::string_view), const std::string& text) {
  try {
    return parse(text);
  } catch (const sidh::codegen::Refusal&) {
    return std::nullopt;
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace sidh::codegen;
  using sidh::test::expect;
  const std::string text(data, data + size);
  const auto complex = unless_refused(parse_complex, text);
  if (complex) {
    expect(bit_length(complex->real) <= max_value_bits && bit_length(complex->imaginary) <= max_value_bits,
           "values are bounded");
  }
  if (const auto integer = unless_refused(parse_integer, text)) {
    // Only an integer may have a name before it.
    const auto unnamed = unless_refused(parse_complex, text.substr(text.find('=') + 1));
    expect(unnamed && unnamed->real == *integer && unnamed->imaginary == 0, "the two parsers agree");
    expect(parse_integer(integer->str()) == *integer, "a value reads back from decimal");
  }
  return 0;
}

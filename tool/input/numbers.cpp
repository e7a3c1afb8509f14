// The numbers of a literal, as bytes or as the words of an integer.
#include <algorithm>
#include <bit>

#include "../big.hpp"
#include "../failure.hpp"
#include "codegen/expression.hpp"
#include "file.hpp"
#include "literal.hpp"

namespace sidh::tool {
namespace {

struct Word {
  explicit Word(std::string text) {
    std::erase(text, '_');
    // A leading zero means octal in C, and more often hex that has lost its 0x.
    const auto parts = match(text, "(-?(0|[1-9][0-9]*|0x([0-9a-f]+)))[ul]*");
    if (parts.empty()) refuse("a number is neither plain decimal nor hex after 0x.");
    if (text.size() > codegen::max_prime_bits / 4) refuse("a number is too long for any secret.");
    value = codegen::parse_integer(parts[1]);
    hex_length = parts[3].size();
    size = std::max(codegen::bit_length(value) + 7, 4 * hex_length + 4) / 8;
  }

  Integer value;
  std::size_t hex_length;  // 0 for decimal
  std::size_t size;        // in bytes, as its value or its leading zeros show
};

std::vector<Word> words_in(const Literal& literal) {
  const auto& numbers = literal.numbers;
  if (numbers.empty() && !literal.is_converted) return words_in(parse_literal(literal.quoted));
  if (numbers.empty() || (literal.is_converted && !literal.is_list))
    refuse("it makes bytes, and is no integer.");
  // 1f3a can only be hex, but 1e53 may be a power of ten, and 0b11 binary.
  if (numbers.size() == 1 && !literal.is_list && matches(numbers[0], "[0-9a-f]+") &&
      !matches(numbers[0], "[0-9]+(e[0-9]+)?|0b[01]+")) {
    return {Word{"0x" + numbers[0]}};
  }
  std::vector<Word> words{numbers.begin(), numbers.end()};
  if (words.size() > 1 && !literal.is_list && std::ranges::count(words, 0U, &Word::hex_length) > 0) {
    refuse("the integer is broken by blanks, commas or lines. Join its digits, or put a list in brackets.");
  }
  return words;
}

}  // namespace

Bytes array_bytes(const Literal& literal) {
  if (!literal.is_list) refuse("it is a number, and no array.");  // bytes(27) is 27 zeros
  Bytes bytes;
  for (const Word& word : words_in(literal)) {
    if (literal.word_size > 1 || word.size > 1 || word.value < -128)
      refuse("its words are wider than a byte.");
    bytes.push_back(static_cast<std::uint8_t>(static_cast<int>(word.value)));  // Java's bytes have a sign
  }
  return bytes;
}

Number number_in(const Literal& literal) {
  const std::vector<Word> words = words_in(literal);
  const bool is_typed = words.size() > 1 && literal.word_size > 0;
  const std::size_t size =
      is_typed ? literal.word_size : std::bit_ceil(std::ranges::max(words, {}, &Word::size).size);
  if (words.size() > 1 && size > 8) refuse("it is a list of words of over 64 bits.");

  Number number;
  Bytes& bytes = number.bytes;
  for (const Word& word : words) {
    if (word.value < 0) refuse("a secret is not negative.");
    if (codegen::bit_length(word.value) > 8 * size) refuse("a word is too large for its type.");
    std::ranges::copy(little_endian(word.value, size), std::back_inserter(bytes));
  }
  while (!bytes.empty() && bytes.back() == 0) bytes.pop_back();

  const bool is_padded =
      std::ranges::all_of(words, [&](const Word& word) { return word.hex_length == 2 * size; });
  if (!is_typed && !is_padded && size < 8 && bytes.size() > size) {
    number.size_if_wider = bytes.size() + (bytes.size() - 1) / size * size;
  }
  return number;
}

}  // namespace sidh::tool

#include "integer.hpp"

#include <limits>

namespace sidh::codegen {

std::size_t bit_length(const Integer& n) { return n == 0 ? 0 : std::size_t{msb(abs(n))} + 1; }

Integer power(const Integer& base, std::size_t exponent) {
  return pow(base, static_cast<unsigned>(exponent));
}

std::size_t valuation(Integer n, unsigned ell) {
  if (ell == 2) return lsb(abs(n));
  std::size_t exponent = 0;
  for (; n % ell == 0; n /= ell) ++exponent;
  return exponent;
}

std::vector<std::uint64_t> to_words(const Integer& n, std::size_t count) {
  std::vector<std::uint64_t> words(count);
  Integer rest = n;
  for (std::uint64_t& word : words) {
    word = static_cast<std::uint64_t>(rest & std::numeric_limits<std::uint64_t>::max());
    rest >>= 64;
  }
  return words;
}

std::vector<std::uint64_t> to_words(const Integer& n) { return to_words(n, (bit_length(n) + 63) / 64); }

Natural to_natural(const Integer& n) { return Natural::from_words(to_words(n)); }

Integer to_integer(const Natural& n) {
  Integer value;
  if (n != 0) import_bits(value, n.words().rbegin(), n.words().rend());
  return value;
}

Integer random_below(const Integer& bound, Engine& engine) {
  Integer value;
  for (std::size_t bits = 0; bits < bit_length(bound) + 64; bits += 64) value = (value << 64) + engine();
  return value % bound;
}

}  // namespace sidh::codegen

#include "integer.hpp"

#include <limits>

namespace sidh::codegen {
namespace {

/// Whether `base` fails to show that the odd number n is composite.
bool is_strong_probable_prime(const Integer& n, const Integer& base) {
  const Integer minus_one = n - 1;
  const std::size_t twos = valuation(minus_one, 2);
  Integer x = powm(base, minus_one >> twos, n);
  if (x == 1) return true;
  for (std::size_t k = 1; k < twos && x != minus_one; ++k) x = x * x % n;
  return x == minus_one;
}

}  // namespace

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

Integer random_below(const Integer& bound, Engine& engine) {
  Integer value;
  for (std::size_t bits = 0; bits < bit_length(bound) + 64; bits += 64) value = (value << 64) + engine();
  return value % bound;
}

int jacobi(Integer a, Integer n) {
  const auto mod_8 = [](const Integer& x) { return static_cast<unsigned>(x & 7); };
  int sign = 1;
  for (a = (a % n + n) % n; a != 0; a %= n) {
    const std::size_t twos = valuation(a, 2);
    a >>= twos;
    if (twos % 2 == 1 && (mod_8(n) == 3 || mod_8(n) == 5)) sign = -sign;
    if (mod_8(a) % 4 == 3 && mod_8(n) % 4 == 3) sign = -sign;
    a.swap(n);
  }
  return n == 1 ? sign : 0;
}

bool is_probable_prime(const Integer& n, int rounds) {
  if (n < 2) return false;
  constexpr unsigned trial_limit = 1024;
  for (unsigned divisor = 2; divisor < trial_limit; divisor += divisor == 2 ? 1 : 2) {
    if (n % divisor == 0) return n == divisor;
  }
  // The bases depend on n, because composites can be built to pass any list that is fixed.
  Engine engine{static_cast<std::uint64_t>(n % std::numeric_limits<std::uint64_t>::max())};
  for (int round = 0; round < rounds; ++round) {
    if (!is_strong_probable_prime(n, 2 + random_below(n - 3, engine))) return false;
  }
  return true;
}

}  // namespace sidh::codegen

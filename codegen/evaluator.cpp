#include "evaluator.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>

#include <sidh/core/primality.hpp>

#include "refusal.hpp"

namespace sidh::codegen {
namespace {

using Spellings = std::initializer_list<std::string_view>;

/// Recursive descent on this grammar, with blanks allowed between any two tokens:
///
///   whole   = [name "="] value
///   value   = sum | product "<<" factor
///   sum     = [sign] product {sign product}
///   product = factor {[times] factor | [times] dots [times] factor}
///   factor  = atom [raise factor | superscript]
///   atom    = number ["#"] | "i" | open value close
///
/// Dots stand for the primes between two primes, and n# is the product of all primes up to n.
class Parser {
 public:
  explicit Parser(std::string_view text) : text_{text}, rest_{text} {}

  LinearInI whole(bool may_be_named) {
    if (text_.size() > max_length) refuse("The expression is longer than ", max_length, " bytes.");
    skip_blanks();
    if (may_be_named) skip_name();
    LinearInI result = sum_or_shift();
    if (!rest_.empty()) expected("an operator");
    return result;
  }

 private:
  static constexpr std::size_t max_length = 16384;
  static constexpr int max_depth = 64;
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 3> brackets{
      {{"(", ")"}, {"[", "]"}, {"{", "}"}}};

  /// "2^4 3^3" is a product, but "12 345" is more likely one number with a stray blank.
  struct Factor {
    LinearInI value;
    bool is_bare_number = false;
  };

  // NOLINTBEGIN(misc-no-recursion): factor() bounds the depth
  LinearInI sum_or_shift() {
    const int first_sign = take_sign().value_or(1);
    LinearInI total = multiplied({first_sign, 0}, product());
    if (take({"<<"})) {
      total = multiplied(total, raised({2, 0}, factor().value));
      if (take_sign() || take_times()) unclear_shift();
      return total;
    }
    while (const auto sign = take_sign()) {
      const LinearInI term = product();
      total = bounded({total.real + *sign * term.real, total.imaginary + *sign * term.imaginary});
    }
    if (take({"<<"})) unclear_shift();
    return total;
  }

  LinearInI product() {
    Factor last = factor();
    LinearInI total = last.value;
    while (true) {
      const bool has_dots = take_dots();
      const bool has_operator = take_times() || has_dots;
      if (!has_operator && !at_atom()) return total;
      const std::string_view start = rest_;
      const Factor next = factor();
      if (!has_operator && last.is_bare_number && next.is_bare_number) {
        rest_ = start;
        expected("an operator");
      }
      if (has_dots) total = multiplied(total, primes_between(last, next));
      total = multiplied(total, next.value);
      last = next;
    }
  }

  Factor factor() {
    if (++depth_ > max_depth) refuse("The expression is nested more than ", max_depth, " deep.");
    Factor result = atom();
    if (take({"^", "**"})) {
      result = {raised(result.value, factor().value)};
    } else if (const auto exponent = superscript()) {
      result = {raised(result.value, *exponent)};
    }
    --depth_;
    return result;
  }

  Factor atom() {
    if (take({"i"})) return {{0, 1}};
    for (const auto& [open, close] : brackets) {
      if (!take({open})) continue;
      Factor inner{sum_or_shift()};
      if (!take({close})) expected("a closing ", close);
      return inner;
    }
    const Natural value = number();
    if (take({"#", "\\#"})) return {product_of_primes(2, value + 1)};
    return {{value, 0}, true};
  }
  // NOLINTEND(misc-no-recursion)

  Natural number() {
    const unsigned base = take_exactly({"0x", "0X"}) ? 16 : 10;
    if (next_digit() >= base) expected("a number");
    LinearInI value;
    for (; next_digit() < base; rest_.remove_prefix(1))
      value = bounded({value.real * base + next_digit(), 0});
    skip_blanks();
    return value.real.magnitude();
  }

  /// An exponent in raised digits, as in 2³⁷².
  std::optional<LinearInI> superscript() {
    constexpr std::array<std::string_view, 10> digits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    std::optional<LinearInI> value;
    for (std::size_t digit = 0; digit < digits.size();) {
      if (take_exactly({digits[digit]})) {
        value = bounded({value.value_or(LinearInI{}).real * 10 + digit, 0});
        digit = 0;
      } else {
        ++digit;
      }
    }
    skip_blanks();
    return value;
  }

  /// Passes over "p =", "p_{751} :=" and the like. A name holds no operator, so that an equation such as
  /// "p + 1 = 432" is refused and not misread.
  void skip_name() {
    const std::string_view start = rest_;
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    if (rest_.find_first_of(letters) != 0) return;
    rest_.remove_prefix(
        std::min(rest_.find_first_not_of(std::string{letters} + "0123456789_{}", 1), rest_.size()));
    skip_blanks();
    if (!take({"=", ":="})) rest_ = start;
  }

  static unsigned small(const Natural& n) { return static_cast<unsigned>(detail::extract_bits(n, 0, 32)); }

  /// Of those in [first, end).
  static LinearInI product_of_primes(const Natural& first, const Natural& end) {
    if (end > degree_limit) too_large();
    LinearInI product{1, 0};
    for (auto n = small(first); n < end; ++n) {
      if (detail::is_prime(n)) product = bounded({product.real * n, 0});
    }
    return product;
  }

  /// Other ends would leave it open what the dots stand for.
  static LinearInI primes_between(const Factor& low, const Factor& high) {
    const auto is_prime = [](const Factor& end) {
      return end.is_bare_number && end.value.real.magnitude() < degree_limit &&
             detail::is_prime(small(end.value.real.magnitude()));
    };
    if (!is_prime(low) || !is_prime(high) || low.value.real.magnitude() >= high.value.real.magnitude()) {
      refuse("Dots stand for primes, so they need a prime before them and a larger one after, below ",
             degree_limit, ": 3*5*...*373.");
    }
    return product_of_primes(low.value.real.magnitude() + 1, high.value.real.magnitude());
  }

  static LinearInI multiplied(const LinearInI& a, const LinearInI& b) {
    if (a.imaginary != 0 && b.imaginary != 0)
      refuse("The expression multiplies i by i. Write it as a*i + b.");
    return bounded({a.real * b.real, a.real * b.imaginary + a.imaginary * b.real});
  }

  static LinearInI raised(const LinearInI& base, const LinearInI& exponent) {
    if (base.imaginary != 0 || exponent.imaginary != 0) refuse("The expression has i in a power.");
    if (exponent.real.is_negative()) refuse("The expression has a negative exponent.");
    // A lower bound on the size, so that 9^9^9^9 is refused before any work is done.
    const std::size_t bits_per_factor = std::max<std::size_t>(base.real.bit_length(), 2) - 1;
    if (exponent.real.magnitude() * bits_per_factor > max_value_bits) too_large();
    const unsigned count = small(exponent.real.magnitude());
    const sidh::Integer power = base.real.magnitude().pow(count);
    return bounded({base.real.is_negative() && count % 2 == 1 ? -power : power, 0});
  }

  static LinearInI bounded(LinearInI value) {
    if (std::max(value.real.bit_length(), value.imaginary.bit_length()) > max_value_bits) too_large();
    return value;
  }

  /// 1<<127-1 is 2^126 in C and Python, but 2^127 - 1 in Go.
  [[noreturn]] static void unclear_shift() {
    refuse("Languages differ on how << binds, so put it in brackets: (1<<127)-1.");
  }

  [[noreturn]] static void too_large() {
    refuse("The expression is too large: the limit is a prime of ", max_prime_bits, " bits.");
  }

  template <class... Parts>
  [[noreturn]] void expected(const Parts&... what) const {
    if (rest_.empty()) refuse("The expression is malformed: it ends where it needs ", what..., ".");
    const std::string_view read = text_.substr(0, text_.size() - rest_.size());
    const auto starts_character = [](char byte) {
      return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
    };
    refuse("The expression is malformed: it needs ", what..., " at character ",
           std::ranges::count_if(read, starts_character) + 1, ".");
  }

  /// The value of the next byte as a hexadecimal digit, or 16.
  [[nodiscard]] unsigned next_digit() const {
    const char byte = rest_.empty() ? ' ' : rest_.front();
    if (byte >= '0' && byte <= '9') return static_cast<unsigned>(byte - '0');
    if (byte >= 'a' && byte <= 'f') return static_cast<unsigned>(byte - 'a' + 10);
    if (byte >= 'A' && byte <= 'F') return static_cast<unsigned>(byte - 'A' + 10);
    return 16;
  }

  [[nodiscard]] bool at_atom() const {
    const auto opens = [&](const auto& pair) { return rest_.starts_with(pair.first); };
    return next_digit() < 10 || rest_.starts_with('i') || std::ranges::any_of(brackets, opens);
  }

  bool take_times() { return take({"*", "·", "⋅", "×", "∗", "\\cdot", "\\times"}); }

  /// With the operator before them, if there is one.
  bool take_dots() {
    const auto dots = [&] { return take({"...", "…", "⋯", "\\cdots", "\\ldots", "\\dots"}); };
    const std::string_view start = rest_;
    if (dots() || (take_times() && dots())) return true;
    rest_ = start;
    return false;
  }

  std::optional<int> take_sign() {
    if (take({"+"})) return 1;
    if (take({"-", "−", "–"})) return -1;
    return std::nullopt;
  }

  /// Blanks include the no-break and thin spaces, and the parts of LaTeX that only affect layout.
  void skip_blanks() {
    while (take_exactly(
        {" ", "\t", "\n", "\r", "\u00A0", "\u2009", "\u202F", "$", "\\,", "\\left", "\\right"})) {
    }
  }

  bool take(Spellings token) {
    const bool found = take_exactly(token);
    skip_blanks();
    return found;
  }

  bool take_exactly(Spellings token) {
    const auto* found =
        std::ranges::find_if(token, [&](std::string_view text) { return rest_.starts_with(text); });
    if (found == token.end()) return false;
    rest_.remove_prefix(found->size());
    return true;
  }

  std::string_view text_;
  std::string_view rest_;
  int depth_ = 0;
};

}  // namespace

// An element takes no name, or "j = 0" would pass for the coefficient 0.
LinearInI evaluate_complex(std::string_view text) { return Parser{text}.whole(false); }

sidh::Integer evaluate_integer(std::string_view text) {
  const LinearInI value = Parser{text}.whole(true);
  if (value.imaginary != 0) refuse("The expression must be an integer, but it involves i.");
  return value.real;
}

}  // namespace sidh::codegen

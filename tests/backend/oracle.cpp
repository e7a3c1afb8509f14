#include "oracle.hpp"

#include <algorithm>
#include <array>
#include <boost/multiprecision/cpp_int.hpp>
#include <cstddef>
#include <cstdio>
#include <initializer_list>
#include <sidh/core/limbs.hpp>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "moduli.hpp"

namespace sidh::test {
namespace {

class Oracle {
 public:
  explicit Oracle(const KernelTable& kernels)
      : kernels_{kernels},
        limbs_{kernels.p.size()},
        r_{Integer{1} << (64 * limbs_)},
        p_{to_integer(kernels.p)},
        reduced_{p_ * kernels.reduced_bound} {}

  bool all_kernels_agree() {
    for (const std::size_t parts : {1U, 2U}) {
      check_plain_sums(parts);
      check_modular_sums(parts);
    }
    check_products();
    check_complex_products();
    return failed_.empty();
  }

 private:
  using Integer =
      boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;
  using Integers = std::vector<Integer>;

  /// Limbs between two guards. An output starts as junk, so a kernel must write all of it.
  class Buffer {
   public:
    explicit Buffer(std::size_t count) : limbs_(count + 2 * guard, junk) {}

    Limb* data() { return &limbs_[guard]; }
    bool is_guarded() const {
      const auto is_junk = [](Limb limb) { return limb == junk; };
      return std::all_of(limbs_.begin(), limbs_.begin() + guard, is_junk) &&
             std::all_of(limbs_.end() - guard, limbs_.end(), is_junk);
    }
    bool operator==(const Buffer&) const = default;

   private:
    static constexpr std::size_t guard = 9;  // wider than any vector, and odd, so that none is aligned
    static constexpr Limb junk = 0xA5A5A5A5A5A5A5A5;
    std::vector<Limb> limbs_;
  };

  static Integer to_integer(std::span<const Limb> limbs) {
    Integer value;
    import_bits(value, limbs.data(), limbs.data() + limbs.size(), 64, false);
    return value;
  }

  /// Integers of `count` limbs each, side by side.
  static Buffer to_buffer(const Integers& parts, std::size_t count) {
    Buffer buffer{parts.size() * count};
    std::fill_n(buffer.data(), parts.size() * count, 0);
    for (std::size_t i = 0; i < parts.size(); ++i)
      export_bits(parts[i], buffer.data() + i * count, 64, false);
    return buffer;
  }

  // Operands.

  Limb random_limb() { return scrambled(++draws_); }

  std::size_t random_index(std::size_t count) { return static_cast<std::size_t>(random_limb() % count); }

  /// If `extreme`, most limbs are all zeros or all ones, through which a carry runs far.
  Integer random_below(const Integer& bound, bool extreme) {
    std::vector<Limb> limbs(msb(bound) / 64 + 1);
    for (Limb& limb : limbs) {
      const std::array<Limb, 6> choices{random_limb(), 0, 1, ~Limb{0}, ~Limb{0}, ~Limb{1}};
      limb = choices[extreme ? random_index(choices.size()) : 0];
    }
    Integer value = to_integer(limbs);
    if (value < bound) return value;
    limbs.back() = random_limb() % static_cast<Limb>(bound >> (64 * (limbs.size() - 1)) | 1);
    return to_integer(limbs) % bound;
  }

  Integers edges_below(const Integer& bound) const {
    const std::size_t low_bits = std::size_t{msb(bound - 1)} / 64 * 64;
    const Integer top = (bound - 1) >> low_bits << low_bits;
    Integers edges;
    for (const Integer& edge : {Integer{0}, Integer{1}, p_ - 1, p_, top - 1, top, bound - 1}) {
      if (edge >= 0 && edge < bound) edges.push_back(edge);
    }
    return edges;
  }

  /// Every pair of edges, and then random pairs.
  std::vector<std::pair<Integer, Integer>> pairs_below(const Integer& first, const Integer& second) {
    std::vector<std::pair<Integer, Integer>> pairs;
    const Integers seconds = edges_below(second);
    for (const Integer& a : edges_below(first)) {
      for (const Integer& b : seconds) pairs.emplace_back(a, b);
    }
    for (int i = 0; i < random_pairs; ++i) {
      const Integer a = random_below(first, i % 4 != 0);
      pairs.emplace_back(a, random_below(second, i % 4 != 0));
    }
    return pairs;
  }

  // Calls and verdicts.

  /// Calls kernel(out, operands...) on integers of `count` limbs. The output has the first operand's size.
  template <class... Operands>
  Integers call(std::string_view name, auto kernel, std::size_t count, const Operands&... operands) {
    name_ = name;
    operands_ = {operands...};
    std::array inputs{to_buffer(operands, count)...};
    const auto before = inputs;
    const std::size_t parts = operands_.front().size();
    Buffer out{parts * count};
    std::apply([&](auto&... input) { kernel(out.data(), input.data()...); }, inputs);
    expect(out.is_guarded() && inputs == before, "wrote outside its output");

    Integers results;
    for (std::size_t i = 0; i < parts; ++i) results.push_back(to_integer({out.data() + i * count, count}));
    return results;
  }

  void expect(bool holds, const char* complaint) {
    if (holds || std::ranges::find(failed_, name_) != failed_.end()) return;
    failed_.push_back(name_);
    std::printf("%s: %s %s\n  %zu limbs, i^2 = %d, p = %s\n", std::string{kernels_.backend}.c_str(),
                std::string{name_}.c_str(), complaint, limbs_, kernels_.nonresidue, hex(p_).c_str());
    for (const Integers& operand : operands_) {
      std::printf("  operand");
      for (const Integer& part : operand) std::printf(" %s", hex(part).c_str());
      std::printf("\n");
    }
  }

  static std::string hex(const Integer& value) { return "0x" + value.str(0, std::ios_base::hex); }

  /// The result must be reduced, and equal value/divisor modulo p.
  void expect_reduced(const Integer& result, const Integer& value, const Integer& divisor) {
    expect((result * divisor - value) % p_ == 0, "gave the wrong residue");
    expect(result < reduced_, "gave a result that is not reduced");
  }

  // The kernels.

  void check_plain_sums(std::size_t parts) {
    const std::size_t count = parts * limbs_;
    const Integer bound = Integer{1} << (64 * count);
    for (const auto& [x, y] : pairs_below(bound, bound)) {
      const Integer a = x + y < bound ? x : bound - 1 - y;
      const Integers sum = call("add", kernels_.add[parts - 1], count, Integers{a}, Integers{y});
      expect(sum[0] == a + y, "is wrong");

      // The least offset that is allowed, the greatest, and one between them.
      const Integer least = x < y ? y - x : 0;
      const Integer most = x < y ? bound - 1 : bound - 1 - (x - y);
      for (const Integer& offset : {least, most, (least + most) >> 1}) {
        const Integers difference =
            call("subtract", kernels_.subtract[parts - 1], count, Integers{x}, Integers{y}, Integers{offset});
        expect(difference[0] == x + offset - y, "is wrong");
      }
    }
  }

  void check_modular_sums(std::size_t parts) {
    const auto pairs = pairs_below(reduced_, reduced_);
    for (const auto& [a0, b0] : pairs) {
      const auto& [a1, b1] = pairs[random_index(pairs.size())];
      check_modular_sums(parts, {a0, a1}, {b0, b1});
      // Sums on either side of the point where the modulus is subtracted.
      check_modular_sums(parts, {a0, a1}, {reduced_ - 1 - a0, (reduced_ - a1) % reduced_});
      check_modular_sums(parts, {a0, a1}, {(reduced_ - a0) % reduced_, reduced_ - 1 - a1});
    }
    // Reduction subtracts m from values that lie on either side of it.
    for (const auto& [a0, a1] : pairs_below(r_, r_)) check_difference(parts, {a0, a1}, {p_, p_}, p_);
  }

  void check_modular_sums(std::size_t parts, Integers a, Integers b) {
    a.resize(parts);
    b.resize(parts);
    const Integers sum = call("add_reduced", kernels_.add_reduced[parts - 1], limbs_, a, b);
    for (std::size_t i = 0; i < parts; ++i) expect_reduced(sum[i], a[i] + b[i], 1);
    check_difference(parts, a, b, reduced_);
  }

  void check_difference(std::size_t parts, Integers a, Integers b, const Integer& m) {
    a.resize(parts);
    b.resize(parts);
    const Integers result =
        call("subtract_modulo", kernels_.subtract_modulo[parts - 1], limbs_, a, b, Integers{m});
    for (std::size_t i = 0; i < parts; ++i)
      expect(result[i] == a[i] - b[i] + (a[i] < b[i] ? m : 0), "is wrong");
  }

  void check_products() {
    const Integer limit = p_ * kernels_.operand_limit;
    for (const auto& [a, b] : pairs_below(limit, limit)) {
      check_product(a, b);
      for (const Integer& x : {a, b}) {
        expect_reduced(call("square", kernels_.square, limbs_, Integers{x})[0], x * x, r_);
      }
    }
    for (const auto& [a, b] : pairs_below(limit, r_))
      check_product(a, a * b < p_ * r_ ? b : (p_ * r_ - 1) / a);
  }

  void check_product(const Integer& a, const Integer& b) {
    expect_reduced(call("multiply", kernels_.multiply, limbs_, Integers{a}, Integers{b})[0], a * b, r_);
  }

  void check_complex_products() {
    const Integer limit = p_ * kernels_.complex_operand_limit;
    const auto pairs = pairs_below(limit, limit);
    for (const auto& [a0, a1] : pairs) {
      const auto& [b0, b1] = pairs[random_index(pairs.size())];
      check_complex_product({a0, a1}, {b0, b1});
      const Integers square = call("square_complex", kernels_.square_complex, limbs_, Integers{a0, a1});
      expect_complex_product(square, {a0, a1}, {a0, a1});
    }
    // The sums inside a product are largest and smallest at the corners.
    for (unsigned corner = 0; corner < 16; ++corner) {
      const auto part = [&](unsigned bit) { return (limit - 1) * (corner >> bit & 1); };
      check_complex_product({part(0), part(1)}, {part(2), part(3)});
    }
  }

  void check_complex_product(const Integers& a, const Integers& b) {
    expect_complex_product(call("multiply_complex", kernels_.multiply_complex, limbs_, a, b), a, b);
  }

  void expect_complex_product(const Integers& result, const Integers& a, const Integers& b) {
    expect_reduced(result[0], a[0] * b[0] + a[1] * b[1] * kernels_.nonresidue, r_);
    expect_reduced(result[1], a[0] * b[1] + a[1] * b[0], r_);
  }

  static constexpr int random_pairs = 24;

  KernelTable kernels_;
  std::size_t limbs_;
  Integer r_;
  Integer p_;
  Integer reduced_;
  Limb draws_ = 0;

  // The last call, for the report.
  std::string_view name_;
  std::vector<Integers> operands_;
  std::vector<std::string_view> failed_;
};

}  // namespace

bool agrees_with_big_integers(const KernelTable& kernels) { return Oracle{kernels}.all_kernels_agree(); }

}  // namespace sidh::test

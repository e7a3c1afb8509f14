// Every field in the catalogue against the generator's, which shares no arithmetic with it.
#include <algorithm>
#include <cstddef>
#include <iterator>
#include <map>
#include <string>
#include <vector>

#include <sidh/backend/cpu.hpp>

#include "catalogue/catalogue.hpp"
#include "support/big_field.hpp"
#include "support/catch.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test::big_integer_test {
namespace {

Integer integer_of(std::span<const std::uint64_t> limbs) {
  Integer value;
  for (std::size_t i = limbs.size(); i-- > 0;) value = (value << 64) + limbs[i];
  return value;
}

struct Sample {
  Limbs limbs;
  BigFp2 value;
};

/// Chooses stored limbs, and knows which element they stand for.
class Model {
 public:
  explicit Model(const FieldApi& field)
      : field_{field},
        limbs_{field.modulus.size()},
        p_{integer_of(field.modulus)},
        scope_{p_},
        radix_inverse_{BigFp{Integer{1} << (64 * limbs_)}.inverse()} {}

  /// Extreme values, then random ones, each part below bound * p.
  std::vector<Sample> samples(unsigned bound, std::size_t random_count) {
    const Integer limit = bound * p_;
    const Integer all_ones = (Integer{1} << msb(limit)) - 1;
    const std::vector<Integer> extremes{0, 1, p_ - 1, p_ % limit, all_ones, limit - 1};
    std::vector<Sample> result;
    for (const Integer& real : extremes) {
      result.push_back(sample(real, 0));
      if (field_.degree == 2) result.push_back(sample(real, limit - 1));
      if (field_.degree == 2) result.push_back(sample(limit - 1, real));
    }
    for (std::size_t k = 0; k < random_count; ++k) {
      const Integer real = draw(limit, k % 2 == 0);
      result.push_back(sample(real, k % 5 == 0 ? 0 : draw(limit, k % 2 == 0)));
    }
    return result;
  }

  /// Fails unless the result is reduced and stands for `expected`.
  void check(Operation operation, const Sample& a, const Sample& b, const BigFp2& expected) const {
    const Limbs result = *field_.apply(operation, a.limbs, b.limbs);
    const Integer real = integer_of(std::span{result}.first(limbs_));
    const Integer imaginary = integer_of(std::span{result}.subspan(limbs_));
    const Integer limit = field_.reduced_bound * p_;
    if (real < limit && imaginary < limit && value_of(real, imaginary) == expected) return;
    CAPTURE(operation, a.limbs, b.limbs, result, expected);
    FAIL("The result is wrong, or is not reduced.");
  }

  [[nodiscard]] Bytes encoding(const Integer& real, const Integer& imaginary) const {
    const std::size_t size = msb(p_) / 8 + 1;
    return pack<std::uint8_t>(real + (imaginary << (8 * size)), field_.degree * size);
  }

  [[nodiscard]] const Integer& prime() const { return p_; }

 private:
  template <class Word>
  static std::vector<Word> pack(const Integer& value, std::size_t count) {
    std::vector<Word> words;
    export_bits(value, std::back_inserter(words), 8 * sizeof(Word), false);
    words.resize(count);
    return words;
  }

  [[nodiscard]] BigFp2 value_of(const Integer& real, const Integer& imaginary) const {
    return BigFp2{BigFp{real} * radix_inverse_, BigFp{imaginary} * radix_inverse_};
  }

  [[nodiscard]] Sample sample(const Integer& real, const Integer& imaginary) const {
    return {pack<std::uint64_t>(real + (imaginary << (64 * limbs_)), field_.degree * limbs_),
            value_of(real, field_.degree == 2 ? imaginary : 0)};
  }

  /// Limbs of all zeros and all ones send carries a long way, which uniform ones almost never do.
  Integer draw(const Integer& limit, bool with_runs) {
    Limbs limbs(limbs_);
    for (std::uint64_t& limb : limbs) {
      limb = with_runs && random_.word() % 4 != 0 ? 0 - random_.word() % 2 : random_.word();
    }
    limbs.back() %= static_cast<std::uint64_t>(limit >> (64 * (limbs_ - 1))) | 1;
    return integer_of(limbs) % limit;
  }

  FieldApi field_;
  std::size_t limbs_;
  Integer p_;
  ModulusScope scope_;
  BigFp radix_inverse_;
  SeededRandom random_;
};

}  // namespace

TEST_CASE("Sums and products agree with big integers", "[field]") {
  for (const FieldApi& field : catalogue().fields) {
    CAPTURE(field.name, field.backend, field.degree);
    Model model{field};
    CHECK(field.nonresidue == ModulusScope::current().nonresidue());
    const auto samples = model.samples(field.reduced_bound, 10);
    for (const Sample& a : samples) {
      const BigFp2& x = a.value;
      model.check(Operation::negate, a, a, -x);
      model.check(Operation::square, a, a, x * x);
      for (const Sample& b : samples) {
        const BigFp2& y = b.value;
        model.check(Operation::add, a, b, x + y);
        model.check(Operation::subtract, a, b, x - y);
        model.check(Operation::multiply, a, b, x * y);
        model.check(Operation::lazy_expression, a, b, (x + y + x + y + x) * (x - y - y - y));
      }
    }
  }
}

TEST_CASE("Operands at the operand limit overflow no kernel", "[field]") {
  for (const FieldApi& field : catalogue().fields) {
    CAPTURE(field.name, field.backend, field.degree, field.operand_limit);
    Model model{field};
    CHECK(field.operand_limit >= field.reduced_bound);
    const auto samples = model.samples(field.operand_limit, 20);
    for (const Sample& a : samples) {
      model.check(Operation::reduce, a, a, a.value);
      model.check(Operation::square_unreduced, a, a, a.value * a.value);
      for (const Sample& b : samples) model.check(Operation::multiply_unreduced, a, b, a.value * b.value);
    }
  }
}

TEST_CASE("Inverses, roots and encodings agree with big integers", "[field]") {
  for (const FieldApi& field : catalogue().fields) {
    CAPTURE(field.name, field.backend, field.degree);
    Model model{field};
    for (const Sample& a : model.samples(field.reduced_bound, 6)) {
      CAPTURE(a.limbs);
      model.check(Operation::invert, a, a, a.value.inverse());

      // A root that squares to a is right, so only its existence and its sign need the model.
      const bool is_square =
          field.degree == 1 ? a.value.real().is_square_vartime() : a.value.is_square_vartime();
      const auto root = field.apply(Operation::sqrt, a.limbs, a.limbs);
      CHECK(field.is_square(a.limbs) == is_square);
      CHECK(field.is_square_vartime(a.limbs) == is_square);
      CHECK(verdict(root) == (is_square ? "ok" : "not_square"));
      if (root) {
        model.check(Operation::square, {*root, {}}, a, a.value);
        const Bytes bytes = field.encode(*root);
        const Bytes zeros(bytes.size() / field.degree);
        const bool real_is_zero = std::equal(zeros.begin(), zeros.end(), bytes.begin());
        CHECK(bytes[real_is_zero ? bytes.size() - zeros.size() : 0] % 2 == 0);
      }

      const Bytes encoding = model.encoding(a.value.real().value(), a.value.imaginary().value());
      CHECK(to_hex(field.encode(a.limbs)) == to_hex(encoding));
      model.check(Operation::reduce, {*field.decode(encoding), {}}, a, a.value);
    }
    CHECK(verdict(field.decode(model.encoding(model.prime(), 0))) == "not_canonical");
    CHECK(verdict(field.decode(model.encoding(0, model.prime()))) ==
          (field.degree == 2 ? "not_canonical" : "ok"));
    CHECK(verdict(field.decode(joined({model.encoding(0, 0), Bytes{0}}))) == "wrong_length");
  }
}

TEST_CASE("These tests reach each backend of each prime, and a prime takes the fastest", "[field]") {
  using Names = std::vector<std::string>;
  std::map<std::string, Names> reached;
  std::map<std::string, Names> expected;
  for (const FieldApi& field : catalogue().fields) {
    if (field.degree != 2) continue;
    reached[field.name].push_back(field.backend);
    expected[field.name] = backends_for({field.modulus, static_cast<int>(field.nonresidue)});
  }
  CHECK(!reached.empty());
  CHECK(reached == expected);
}

}  // namespace sidh::test::big_integer_test

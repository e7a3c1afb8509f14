// Reading field elements as this library, SageMath and PARI/GP print them.
#pragma once

#include <optional>
#include <string_view>

#include "../core/natural.hpp"
#include "../core/result.hpp"
#include "../core/text.hpp"
#include "field.hpp"

namespace sidh::detail {

/// Follows this grammar, with blanks allowed between any two tokens. Only Fp2 has i.
///
///   sum     = [sign] product {sign [sign] product}
///   product = power {"*" power | i ["^" number]}
///   power   = atom ["^" number]
///   atom    = number | i | "Mod(" number "," p ")"
template <class F>
class ElementParser {
 public:
  static Result<F> parse(std::string_view text) {
    ElementParser parser{text};
    const F value = parser.sum();
    if (parser.failed_ || !parser.reader_.at_end()) return Error::malformed_text;
    return value;
  }

 private:
  explicit ElementParser(std::string_view text) : reader_{text} {}

  F sum() {
    F total = signed_product();
    while (true) {
      if (reader_.take({"+"})) {
        total = total + signed_product();
      } else if (reader_.take_minus()) {
        total = total - signed_product();
      } else {
        return total;
      }
    }
  }

  F signed_product() { return !reader_.take({"+"}) && reader_.take_minus() ? -product() : product(); }

  F product() {
    F total = raised(atom());
    while (true) {
      if (reader_.take_times()) {
        total = total * raised(atom());
      } else if (const auto i = take_i()) {
        total = total * raised(*i);
      } else {
        return total;
      }
    }
  }

  F raised(const F& base) { return reader_.take_power() ? public_power_of(base, number()) : base; }

  F atom() {
    if (const auto i = take_i()) return *i;
    const bool has_modulus = reader_.take({"Mod("});
    const F value{number()};
    if (has_modulus && !(reader_.take({","}) && number() == F::characteristic() && reader_.take({")"})))
      failed_ = true;
    return value;
  }

  std::optional<F> take_i() {
    if constexpr (requires { F::i(); }) {
      if (reader_.take({"i", "I"})) return F::i();
    }
    return std::nullopt;
  }

  Natural number() {
    const auto value = read_natural(reader_);
    if (!value) failed_ = true;
    return value.value_or(0);
  }

  TextReader reader_;
  bool failed_ = false;
};

}  // namespace sidh::detail

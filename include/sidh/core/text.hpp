// The tokens of numbers as people type them and as other programs print them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string_view>

namespace sidh::detail {

/// In bytes. Reading a number takes quadratic time, so a longer text is refused unread.
inline constexpr std::size_t longest_text = 16384;

/// A cursor that passes over blanks before each token. A token that is not there leaves it in place.
class TextReader {
 public:
  struct Numeral {
    unsigned base = 10;
    std::string_view digits;  // empty if there was no number
  };

  /// In a text that is too long it finds no token.
  explicit TextReader(std::string_view text) : rest_{text.size() <= longest_text ? text : "?"} {}

  bool take(std::initializer_list<std::string_view> spellings) {
    skip_blanks();
    return take_here(spellings);
  }

  bool take_minus() { return take({"-", "\xE2\x88\x92"}); }  // and U+2212, as typeset
  bool take_power() { return take({"^", "**"}); }
  bool take_times() { return take({"*", "\xC2\xB7", "\xC3\x97"}); }  // and the middle dot and the cross

  /// Decimal, or hexadecimal after 0x.
  Numeral take_numeral() {
    const std::string_view start = rest_;
    const bool is_hex = take({"0x", "0X"});
    const std::string_view digits =
        rest_.substr(0, rest_.find_first_not_of(is_hex ? "0123456789abcdefABCDEF" : "0123456789"));
    rest_ = digits.empty() ? start : rest_.substr(digits.size());
    return {is_hex ? 16U : 10U, digits};
  }

  bool at_end() {
    skip_blanks();
    return rest_.empty();
  }

 private:
  /// With the no-break space, and the byte order mark that an editor may put first.
  void skip_blanks() {
    while (take_here({" ", "\t", "\n", "\r", "\xC2\xA0", "\xEF\xBB\xBF"})) {
    }
  }

  bool take_here(std::initializer_list<std::string_view> spellings) {
    const auto* const found = std::find_if(spellings.begin(), spellings.end(),
                                           [&](std::string_view token) { return rest_.starts_with(token); });
    if (found == spellings.end()) return false;
    rest_.remove_prefix(found->size());
    return true;
  }

  std::string_view rest_;
};

}  // namespace sidh::detail

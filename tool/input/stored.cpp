#include "stored.hpp"

#include <algorithm>
#include <utility>

#include "../failure.hpp"
#include "base64.hpp"
#include "der.hpp"
#include "dump.hpp"
#include "file.hpp"
#include "hex.hpp"
#include "literal.hpp"
#include "records.hpp"

namespace sidh::tool {
namespace {

/// Longer raw data does not look like text by chance, so the advice would mislead.
constexpr std::size_t chance_text_limit = 50;
constexpr std::string_view raw_advice = " If the file holds raw bytes, pass --raw.";
constexpr std::string_view integer_advice = " If it is a secret written as an integer, pass --integer.";

bool may_be_secret(Content content) { return content == Content::secret_key || content == Content::anything; }

bool is_stray(char c) { return !is_blank(c) && !is_visible(c); }

/// Whether there are hex digits, and all that is not ASCII lies in comments.
bool has_strays_only_in_comments(std::string_view text) {
  if (std::ranges::any_of(text, [](unsigned char c) { return c < ' ' && c != '\t' && c != '\n'; }))
    return false;
  bool in_comment = false;
  bool has_digits = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view pair = text.substr(at, 2);
    const bool opens =
        (text[at] == '#' || pair == "//" || pair == "/*") && (at == 0 || is_blank(text[at - 1]));
    in_comment = (in_comment || opens) && text[at] != '\n';
    if (!in_comment && is_stray(text[at])) return false;
    has_digits = has_digits || (!in_comment && pair.size() == 2 && consists_of(pair, hex_digits));
  }
  return has_digits;
}

/// A few stray characters still leave it text, so that they are reported and not read as a key.
bool looks_like_text(std::string_view text) {
  const bool few_strays = std::cmp_less_equal(std::ranges::count_if(text, is_stray), text.size() / 16);
  return (std::ranges::any_of(text, is_visible) && few_strays) || has_strays_only_in_comments(text);
}

/// Whether more than one byte follows a 0x. Such digits may be a number, which begins with its last byte.
bool has_hex_words(std::string_view text) {
  return std::ranges::any_of(bare_lines(text), [](std::string_view line) {
    for (; line.size() >= 5; line.remove_prefix(1)) {
      if (has_hex_prefix(line) && consists_of(line.substr(2, 3), hex_digits)) return true;
    }
    return false;
  });
}

/// Tells the form of a text from its marks, and decodes it.
class TextReader {
 public:
  TextReader(std::string source, Content content, bool as_integer)
      : source_{std::move(source)}, content_{content}, as_integer_{as_integer} {}

  [[nodiscard]] Stored whole_file(std::string_view text) const {
    if (as_integer_) {
      const bool is_record = !is_literal(text) && has_mark(text, "=");
      return {source_, parse_integer_literal(is_record ? chosen(text).text : text, source_),
              Stored::Spelling::integer};
    }
    if (is_dump(text)) return {source_, parse_dump(text, source_), Stored::Spelling::raw};
    if (auto blocks = pem_blocks(text, source_); !blocks.empty()) return pem(std::move(blocks));
    if (is_literal(text)) {
      const Literal literal = with_advice(text, [&] { return parse_literal(text, source_); });
      return literal.quoted ? digits(*literal.quoted) : Stored{source_, literal.bytes, Stored::Spelling::raw};
    }
    if (is_base64(text) || !has_mark(text, "=")) return digits(text);
    const NamedValue value = chosen(text);
    return digits(value.text, value.line);
  }

 private:
  [[nodiscard]] NamedValue chosen(std::string_view text) const {
    return choose_value(named_values(text, source_), field_names(content_), source_);
  }

  [[nodiscard]] Stored pem(std::vector<PemBlock> blocks) const {
    if (blocks.size() > 1) {
      const std::string_view label = content_ == Content::public_key ? "PUBLIC KEY" : "PRIVATE KEY";
      std::erase_if(blocks, [&](const PemBlock& block) { return !block.label.ends_with(label); });
    }
    if (blocks.size() != 1) refuse(source_, ": it has several blocks of PEM; keep the one that you mean.");
    return {source_, blocks.front().bytes};
  }

  /// Hex or base64.
  [[nodiscard]] Stored digits(std::string_view text, std::size_t first_line = 1) const {
    if (is_base64(text)) {
      Stored stored{source_, parse_base64(text, source_), Stored::Spelling::raw};
      stored.advice = " It was read as base64.";
      return stored;
    }
    Stored stored{source_, with_advice(text, [&] { return parse_hex(text, source_, first_line); })};
    stored.looks_like_integer = has_hex_words(text);
    if (may_be_integer(text)) stored.advice = integer_advice;
    return stored;
  }

  [[nodiscard]] bool may_be_integer(std::string_view text) const {
    if (!may_be_secret(content_)) return false;
    try {
      parse_integer_literal(text, source_);
      return true;
    } catch (const codegen::Refusal&) {
      return false;
    }
  }

  template <class Parse>
  [[nodiscard]] std::invoke_result_t<Parse> with_advice(std::string_view text, const Parse& parse) const {
    try {
      return parse();
    } catch (const codegen::Refusal& refusal) {
      refuse(refusal.what(), may_be_integer(text) ? integer_advice : "");
    }
  }

  std::string source_;
  Content content_;
  bool as_integer_;
};

}  // namespace

std::vector<std::string_view> field_names(Content content) {
  switch (content) {
    case Content::secret_key: return {"sk", "pkcs8"};
    case Content::public_key: return {"pk", "spki"};
    case Content::ciphertext: return {"ct"};
    default: return {"sk", "pkcs8", "pk", "spki", "ct"};
  }
}

Stored::Stored(std::string name, Bytes content, Spelling how)
    : source{std::move(name)}, bytes{std::move(content)}, spelling{how} {
  if (auto key = parse_der(bytes, source)) {
    bytes = std::move(key->bytes);
    spelling = Spelling::exact;
    set_in_der = key->set;
  }
}

std::optional<Bytes> Stored::fitted(std::size_t size) const {
  const bool fits =
      size == bytes.size() || (spelling == Spelling::integer && size > bytes.size()) ||
      (spelling == Spelling::raw && size < bytes.size() && is_line_end(ByteView{bytes}.subspan(size)));
  if (!fits) return std::nullopt;
  Bytes result = bytes;
  result.resize(size);
  return result;
}

std::string_view Stored::set_given(const Options& options) const {
  if (set_in_der.empty()) return options.set;
  if (!options.set.empty() && options.set != set_in_der) {
    refuse(source, ": its DER names the set ", set_in_der, ", and not ", options.set, ".");
  }
  return set_in_der;
}

void Stored::warn_if_doubtful() const {
  if (!looks_like_integer) return;
  warn(source, ": the digits after 0x were read as bytes in the order written, the lowest first.",
       integer_advice);
}

Stored read_stored(const std::string& path, Content content, const Options& options) {
  const std::string source = display_name(path);
  const std::string file = read_file(path, key_file_limit);
  const std::string text = plain_text(file);
  const bool as_integer = options.integer_secret && may_be_secret(content);
  if (!as_integer && (options.raw_input || !looks_like_text(text))) {
    return {source, {file.begin(), file.end()}, Stored::Spelling::raw};
  }
  const std::string_view advice = !as_integer && file.size() <= chance_text_limit ? raw_advice : "";
  try {
    Stored stored = TextReader{source, content, as_integer}.whole_file(text);
    stored.advice += advice;
    return stored;
  } catch (const codegen::Refusal& refusal) {
    refuse(refusal.what(), advice);
  }
}

}  // namespace sidh::tool

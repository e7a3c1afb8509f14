// Which form a file has. Text is known by its marks, in the order of from_text(); all else is raw bytes.
#include "stored.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <utility>

#include "../failure.hpp"
#include "file.hpp"
#include "forms.hpp"
#include "literal.hpp"

namespace sidh::tool {
namespace {

using Spelling = Stored::Spelling;

constexpr std::string_view bytes_or_integer =
    "it may be an integer, with its highest digit first, or bytes in hex, with the lowest byte first. Pass "
    "--integer or --bytes.";
constexpr std::string_view unknown_width =
    "nothing shows how wide its words are. Put their type before the list, as in `uint64_t k[] = {7, 5}`.";

/// Longer raw data does not look like text by chance.
constexpr std::size_t chance_text_limit = 50;

bool is_source_code(std::string_view text) { return has_any(text, "\"'([{"); }

/// Whether hex is spelt as integers are: with decimal digits alone, or with more than a byte after a 0x.
bool looks_like_integer(std::string_view text) { return matches(text, "[-0-9, \t\n]+|.*0x[0-9a-f]{3}.*"); }

Stored from_hex_or_base64(std::string_view text, std::size_t line = 1) {
  if (is_base64(trimmed(text))) {
    Stored stored{parse_base64(text), Spelling::raw};
    stored.advice = " It was read as base64.";
    return stored;
  }
  Stored stored{parse_hex(text, line)};
  const Bytes& bytes = stored.bytes;
  const bool reads_the_same = bytes == Bytes(bytes.size()) || (bytes.size() == 1 && bytes[0] < 10);
  if (looks_like_integer(text) && !reads_the_same) stored.rival = {0, bytes_or_integer};
  return stored;
}

Stored from_literal(const Literal& literal) {
  if (!literal.numbers.empty()) return Stored{array_bytes(literal), Spelling::raw};
  // Hex or base64 may be in quotes, with \n for its line ends. Other escapes stand for bytes.
  const std::string lines = boost::replace_all_copy(literal.quoted, "\\n", "\n");
  return has_any(lines, "\\") ? Stored{unescaped(literal.quoted), Spelling::raw} : from_hex_or_base64(lines);
}

Stored from_text(const std::string& text, Content content) {
  const std::string bare = uncommented(text);
  if (is_dump(bare)) return Stored{parse_dump(text), Spelling::raw};
  if (bare.find("-----BEGIN ") != std::string::npos) {
    return Stored{parse_pem(bare, content == Content::public_key ? "PUBLIC KEY" : "PRIVATE KEY")};
  }
  if (is_source_code(bare)) return from_literal(parse_literal(text));
  if (is_base64(bare) || !has_any(bare, "=")) return from_hex_or_base64(bare);
  const NamedValue value = choose_value(bare, field_names(content));
  return from_hex_or_base64(value.text, value.line);
}

Stored from_integer(const std::string& text, Content content) {
  const std::string bare = uncommented(text);
  const bool is_record = !is_source_code(bare) && has_any(bare, "=");
  const Number number =
      number_in(parse_literal(is_record ? choose_value(bare, field_names(content)).text : text));
  Stored stored{number.bytes, Spelling::integer};
  if (number.size_if_wider) stored.rival = {*number.size_if_wider, unknown_width};
  return stored;
}

/// The options that may open a text that was refused.
std::string advice_for(const std::string& text, bool may_be_secret) {
  const bool may_be_integer =
      may_be_secret && matches(uncommented(text), "(.*=)?[-0-9, \t\n]+|.*(0x|[[{]).*");
  return std::string{may_be_integer ? " If it is a secret written as an integer, pass --integer." : ""} +
         (text.size() <= chance_text_limit ? " If the file holds raw bytes, pass --raw." : "");
}

Stored from_file(const std::string& file, Content content, const Options& options) {
  const bool may_be_secret = content == Content::secret_key || content == Content::anything;
  const std::string text = plain_text(file);
  if (options.integer_secret && may_be_secret) return from_integer(text, content);
  if (options.raw_input || looks_raw(file)) return Stored{{file.begin(), file.end()}, Spelling::raw};

  const std::string advice = advice_for(text, may_be_secret);
  Stored stored = with_context("", [&] { return from_text(text, content); }, advice);
  stored.advice += advice;
  if (options.bytes_secret) stored.rival.reset();
  return stored;
}

}  // namespace

std::vector<std::string_view> field_names(Content content) {
  switch (content) {
    case Content::secret_key: return {"sk", "pkcs8"};
    case Content::public_key: return {"pk", "spki"};
    case Content::ciphertext: return {"ct"};
    default: return {"sk", "pkcs8", "pk", "spki", "ct"};
  }
}

Stored::Stored(Bytes content, Spelling how) : bytes{std::move(content)}, spelling{how} {
  if (auto key = parse_der(bytes)) {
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

void Stored::require_one_reading(std::size_t size) const {
  if (rival && rival->least_size <= size) refuse(source, ": ", rival->refusal);
}

Stored read_stored(const std::string& path, Content content, const Options& options) {
  Stored stored = with_context(display_name(path) + ": ", [&] {
    return from_file(read_file(path, key_file_limit, options.raw_input), content, options);
  });
  stored.source = display_name(path);
  return stored;
}

}  // namespace sidh::tool

// Reading a key, a secret or a ciphertext in whichever form it was saved.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../options.hpp"
#include "../set.hpp"

namespace sidh::tool {

/// What a command needs from a file. It chooses among the values of a file that has several.
enum class Content : std::uint8_t { secret_key, public_key, ciphertext, anything };

/// The names that files of known answers give to the content.
std::vector<std::string_view> field_names(Content content);

struct Stored {
  enum class Spelling : std::uint8_t {
    exact,
    raw,      // may have gained a line end
    integer,  // has lost the zeros on top
  };

  /// Takes the key out of DER, if the content is DER.
  Stored(std::string name, Bytes content, Spelling how = Spelling::exact);

  /// The bytes, if they can be meant to have this length.
  [[nodiscard]] std::optional<Bytes> fitted(std::size_t size) const;

  /// The set that DER or else --set names, or nothing. The two must agree.
  [[nodiscard]] std::string_view set_given(const Options& options) const;

  /// To be called once the bytes serve as a secret, and nothing confirms their order.
  void warn_if_doubtful() const;

  std::string source;
  Bytes bytes;
  Spelling spelling;
  std::string_view set_in_der;
  bool looks_like_integer = false;
  std::string advice;  // to end a message about a wrong length
};

Stored read_stored(const std::string& path, Content content, const Options& options);

}  // namespace sidh::tool

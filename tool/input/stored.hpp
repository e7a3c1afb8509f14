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

  /// Another secret that the same text may mean.
  struct Rival {
    std::size_t least_size;
    std::string_view refusal;
  };

  /// Takes the key out of DER, if the content is DER.
  explicit Stored(Bytes content, Spelling how = Spelling::exact);

  /// The bytes, if they can be meant to have this length.
  [[nodiscard]] std::optional<Bytes> fitted(std::size_t size) const;

  /// The set that DER or else --set names, or nothing. The two must agree.
  [[nodiscard]] std::string_view set_given(const Options& options) const;

  /// Refuses if a rival fits this length too. A bare secret needs that, since no check would show a
  /// misreading.
  void require_one_reading(std::size_t size) const;

  std::string source;
  Bytes bytes;
  Spelling spelling;
  std::string_view set_in_der;
  std::optional<Rival> rival;
  std::string advice;  // to end a message about a wrong length
};

Stored read_stored(const std::string& path, Content content, const Options& options);

}  // namespace sidh::tool

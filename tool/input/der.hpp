// Keys as Bouncy Castle 1.72 and 1.73 encode them: a SubjectPublicKeyInfo or a PKCS #8 PrivateKeyInfo.
#pragma once

#include <optional>
#include <string_view>

#include "../set.hpp"

namespace sidh::tool {

struct DerKey {
  std::string_view set;  // as the algorithm's identifier names it
  Bytes bytes;
};

/// Nothing if the bytes are not DER. DER that holds anything but a SIKE key is refused.
std::optional<DerKey> parse_der(ByteView der, std::string_view source);

}  // namespace sidh::tool

// Checking a file of NIST's known answers.
#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "catalogue.hpp"
#include "commands.hpp"
#include "failure.hpp"
#include "input/file.hpp"

namespace sidh::tool {
namespace {

/// NIST's largest file has 0.4 MB.
constexpr std::size_t answer_file_limit = std::size_t{8} << 20;

struct Record {
  std::string place;
  std::map<std::string, Bytes> fields;

  [[nodiscard]] const Bytes& field(const std::string& name) const {
    if (!fields.contains(name)) refuse(place, ": it has no ", name, ".");
    return fields.at(name);
  }
};

std::string trimmed(const std::string& text) {
  const std::size_t first = text.find_first_not_of(" \t");
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

std::vector<Record> read_records(const std::string& path) {
  const std::string source = display_name(path);
  std::istringstream text{plain_text(read_file(path, answer_file_limit))};
  std::vector<Record> records;
  std::string line;
  for (std::size_t number = 1; std::getline(text, line); ++number) {
    line = trimmed(line.substr(0, line.find('#')));
    if (line.empty()) continue;
    const std::string place = source + ", line " + std::to_string(number);
    const std::size_t equals = line.find('=');
    if (equals == std::string::npos) refuse(place, ": expected `name = value`.");
    const std::string name = trimmed(line.substr(0, equals));
    if (name == "count") {
      records.push_back({source + ", record at line " + std::to_string(number), {}});
    } else if (records.empty()) {
      refuse(place, ": a record must begin with `count`.");
    } else if (!records.back()
                    .fields.emplace(name, parse_hex(line.substr(equals + 1), source, number))
                    .second) {
      refuse(place, ": the record already has this field.");
    }
  }
  if (records.empty()) refuse(source, ": it has no records.");
  return records;
}

/// Key generation is run again on the secrets in sk. Decapsulation encrypts again to accept a
/// ciphertext, so it checks ct as well as ss.
void check_record(const Record& record, const Set& set) {
  const KemScheme& kem = require_kem(set);
  const Bytes& sk = record.field("sk");
  const Bytes& ct = record.field("ct");
  set_with_kem(set.name, &KemScheme::secret_size, sk.size(), record.place + ", sk", "secret key");
  set_with_kem(set.name, &KemScheme::ciphertext_size, ct.size(), record.place + ", ct", "ciphertext");

  ByteView secrets = ByteView{sk}.first(kem.shared_size + set.kem_owner().secret_size);
  const auto [own_sk, own_pk] = kem.generate([&](std::span<std::uint8_t> out) {
    const ByteView drawn = secrets.first(std::min(out.size(), secrets.size()));
    std::fill(std::ranges::copy(drawn, out.begin()).out, out.end(), 0);
    secrets = secrets.subspan(drawn.size());
  });
  if (own_pk != record.field("pk")) refuse(record.place, ": pk is not the public key of sk.");
  if (own_sk != sk) refuse(record.place, ": the parts of sk do not belong together.");

  const Bytes secret = kem.decapsulate(sk, ct).value();
  if (!is_accepted(kem, sk, ct, secret)) refuse(record.place, ": ct is not an encapsulation to pk.");
  if (secret != record.field("ss")) refuse(record.place, ": ss is not the secret in ct.");
}

}  // namespace

void check_known_answers(const Options& options) {
  const std::vector<Record> records = read_records(options.input);
  const Set& set = set_with_kem(options.set, &KemScheme::secret_size, records.front().field("sk").size(),
                                records.front().place + ", sk", "secret key");
  const bool on_terminal = isatty(STDERR_FILENO) != 0;
  const char* const erase_line = on_terminal ? "\r\033[K" : "";
  std::size_t wrong = 0;
  for (std::size_t k = 0; k < records.size(); ++k) {
    if (on_terminal) std::cerr << erase_line << "Checking record " << k + 1 << " of " << records.size();
    try {
      check_record(records[k], set);
    } catch (const codegen::Refusal& refusal) {
      std::cerr << erase_line << refusal.what() << '\n';
      ++wrong;
    }
  }
  std::cerr << erase_line;
  if (wrong > 0)
    refuse(display_name(options.input), ": ", wrong, " of ", records.size(), " records are wrong.");
  std::cout << records.size() << " of " << records.size() << " records are right, on " << set.name << ".\n";
}

}  // namespace sidh::tool

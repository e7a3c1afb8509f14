// Checking a file of NIST's known answers.
#include <unistd.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <cstddef>
#include <functional>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "catalogue.hpp"
#include "commands.hpp"
#include "failure.hpp"
#include "input/file.hpp"
#include "input/forms.hpp"
#include "variants/choice.hpp"

namespace sidh::tool {
namespace {

/// NIST's largest file has 0.4 MB.
constexpr std::size_t answer_file_limit = std::size_t{8} << 20;

struct Record {
  std::string place;
  std::map<std::string, Bytes, std::less<>> fields;

  [[nodiscard]] Stored field(const std::vector<std::string_view>& names) const {
    for (const std::string_view name : names) {
      const auto found = fields.find(name);
      if (found == fields.end()) continue;
      const std::string source = place + ", " + found->first;
      Stored stored = with_context(source + ": ", [&] { return Stored{found->second}; });
      stored.source = source;
      return stored;
    }
    refuse(place, ": it has no ", names.front(), ".");
  }
};

std::vector<Record> read_records(const std::string& path) {
  std::vector<Record> records;
  for (const auto& [name, text, line] :
       named_values(uncommented(plain_text(read_file(path, answer_file_limit))))) {
    if (name == "count") {
      records.push_back({display_name(path) + ", record at line " + std::to_string(line), {}});
    } else if (records.empty()) {
      refuse("line ", line, ": a record must begin with `count`.");
    } else if (!records.back().fields.emplace(name, parse_hex(text, line)).second) {
      refuse("line ", line, ": the record already has this field.");
    }
  }
  if (records.empty()) refuse("it has no records.");
  return records;
}

/// Key generation is run again on the secrets in sk. Decapsulation encrypts again to accept a
/// ciphertext, so it checks ct as well as ss. Returns what the record turned out to be.
std::string check_record(const Record& record, const Options& options) {
  const Stored secret_key = record.field(field_names(Content::secret_key));
  const Stored public_key = record.field(field_names(Content::public_key));
  const auto chosen = choose_by_secret(required_readings(secret_key, Content::secret_key, options));
  const Variant& variant = *chosen.reading.variant;
  const Bytes ciphertext = ciphertext_for(variant, record.field(field_names(Content::ciphertext)));

  const auto [own_sk, own_pk] = value_of(chosen.regenerated, secret_key.source);
  const bool names_another_set = !public_key.set_in_der.empty() && public_key.set_in_der != variant.set.name;
  if (own_pk != public_key.bytes || names_another_set)
    refuse(record.place, ": pk is not the public key of sk.");
  if (own_sk != secret_key.bytes) refuse(record.place, ": the parts of sk do not belong together.");

  const auto [accepted, secret] = variant.decapsulate(secret_key.bytes, ciphertext).value();
  if (!accepted) refuse(record.place, ": ct is not an encapsulation to pk.");
  if (secret != record.field({"ss"}).bytes) refuse(record.place, ": ss is not the secret in ct.");
  return set_and_variant(variant) + (secret_key.set_in_der.empty() ? "" : " (Bouncy Castle)");
}

}  // namespace

void check_known_answers(const Options& options) {
  const std::vector<Record> records =
      with_context(display_name(options.input) + ": ", [&] { return read_records(options.input); });
  sets_named(options.set);  // so that a wrong name is refused once, and not for each record
  std::vector<std::string> kinds;
  const bool on_terminal = isatty(STDERR_FILENO) != 0;
  const char* const erase_line = on_terminal ? "\r\033[K" : "";
  std::size_t wrong = 0;
  for (std::size_t k = 0; k < records.size(); ++k) {
    if (on_terminal) std::cerr << erase_line << "Checking record " << k + 1 << " of " << records.size();
    try {
      const std::string kind = check_record(records[k], options);
      if (std::ranges::count(kinds, kind) == 0) kinds.push_back(kind);
    } catch (const codegen::Refusal& refusal) {
      std::cerr << erase_line << refusal.what() << '\n';
      ++wrong;
    } catch (const std::runtime_error&) {  // the system's fault, which ends the check
      std::cerr << erase_line;
      throw;
    }
  }
  std::cerr << erase_line;
  if (wrong > 0)
    refuse(display_name(options.input), ": ", wrong, " of ", records.size(), " records are wrong.");
  std::cout << records.size() << " of " << records.size() << " records are right, on "
            << boost::algorithm::join(kinds, ", ") << ".\n"
            << "Checked: sk gives pk, and opens ct to ss. Not checked: any other field, such as seed.\n";
}

}  // namespace sidh::tool

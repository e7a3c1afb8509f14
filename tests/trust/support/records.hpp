// Known answers, for programs that may be built without exceptions.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "expect.hpp"

namespace sidh::test {

/// One record of an .rsp file.
class StoredRecord {
 public:
  StoredRecord(std::string path, std::size_t index);

  [[nodiscard]] std::vector<std::uint8_t> bytes(const char* field) const;

  /// The field, decoded from an odd address at the very end of an allocation. So the sanitizers see
  /// a read of one byte too many, or a cast to words.
  template <class T>
  [[nodiscard]] T decode(const char* field) const {
    const auto stored = bytes(field);
    std::vector<std::uint8_t> shifted(stored.size() + 1);
    std::ranges::copy(stored, shifted.begin() + 1);
    return *T::from_bytes(std::span{shifted}.subspan(1));
  }

  /// A random source that gives the field's bytes.
  [[nodiscard]] auto source(const char* field) const {
    return [stored = bytes(field)](std::span<std::uint8_t> out) {
      expect(out.size() == stored.size(), "the whole field is drawn at once");
      std::ranges::copy(stored, out.begin());
    };
  }

  void expect_field(const char* field, std::span<const std::uint8_t> actual) const;

 private:
  std::string path_;
  std::size_t index_;
};

/// A record of tests/vectors/NAME.rsp.
StoredRecord known_answer(const std::string& name, std::size_t index = 0);

}  // namespace sidh::test

// Values that a release wrote, and that every later one must write and read alike.
#pragma once

#include <cstdint>
#include <cstdio>
#include <span>
#include <string>

#include "records.hpp"

namespace sidh::test {

/// If it is `printing`, it prints the record that a new file would hold, and compares nothing.
class Fixture {
 public:
  Fixture(const std::string& file, bool printing)
      : record_{"tests/trust/fixtures/" + file, 0}, printing_{printing} {}

  /// The value must encode to the stored bytes, and the stored bytes must decode to the value.
  template <class T>
  void holds(const char* field, const T& value) const {
    holds_bytes(field, value.bytes());
    expect(printing_ || record_.decode<T>(field) == value, field);
  }

  void holds_bytes(const char* field, std::span<const std::uint8_t> bytes) const {
    if (printing_) {
      std::printf("%s = ", field);
      for (const unsigned byte : bytes) std::printf("%02X", byte);
      std::puts("");
    } else {
      record_.expect_field(field, bytes);
    }
  }

 private:
  StoredRecord record_;
  bool printing_;
};

}  // namespace sidh::test

#include "records.hpp"

#include <utility>

#include "support/vectors.hpp"

namespace sidh::test {

StoredRecord::StoredRecord(std::string path, std::size_t index) : path_{std::move(path)}, index_{index} {}

Bytes StoredRecord::bytes(const char* field) const {
  return read_vector_file(path_).records.at(index_).bytes(field);
}

void StoredRecord::expect_field(const char* field, ByteView actual) const {
  const std::string claim =
      std::string{field} + " in record " + std::to_string(index_) + " of " + path_ + " is " + to_hex(actual);
  expect(same(actual, bytes(field)), claim.c_str());
}

StoredRecord known_answer(const std::string& name, std::size_t index) { return {vector_path(name), index}; }

}  // namespace sidh::test

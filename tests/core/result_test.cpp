#include <memory>
#include <set>
#include <stdexcept>
#include <string>

#include <sidh/core/result.hpp>

#include "support/catch.hpp"
#include "support/outcome.hpp"

namespace sidh::test::result_test {

TEST_CASE("A result gives its value, and throws if asked for an error", "[core]") {
  const Result<std::string> result{std::string{"value"}};
  CHECK(result.has_value());
  CHECK(*result == "value");
  CHECK(result->size() == 5);
  CHECK_THROWS_AS(result.error(), std::logic_error);
  CHECK(**Result{std::make_unique<int>(7)} == 7);
  CHECK_NOTHROW(Result<void>{}.value());
}

TEST_CASE("A failed result gives its error, and throws it if asked for a value", "[core]") {
  const Result<std::string> result{Error::wrong_order};
  CHECK_FALSE(result.has_value());
  CHECK(result.error() == Error::wrong_order);
  CHECK_THROWS_WITH(*result, std::string{describe(Error::wrong_order)});
  CHECK_THROWS_AS(result->size(), std::logic_error);
  CHECK_THROWS_AS(Result<void>{Error::wrong_length}.value(), std::logic_error);
}

TEST_CASE("Every error has a sentence of its own", "[core]") {
  std::set<std::string_view> sentences;
  for (std::size_t k = 0; k < error_names.size(); ++k) {
    const std::string_view sentence = describe(static_cast<Error>(k));
    CHECK(sentence.ends_with('.'));
    sentences.insert(sentence);
  }
  CHECK(sentences.size() == error_names.size());
}

}  // namespace sidh::test::result_test

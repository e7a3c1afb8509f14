#include "../support/expect.hpp"
#include "parts.hpp"

int main() {
  const auto transcript = first_part();
  sidh::test::expect(!transcript.empty() && transcript == second_part(), "both parts work on every set");
}

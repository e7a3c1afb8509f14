// Prints what each of two parts gives, a line each, in hex.
#include <cstdio>

#include "parts.hpp"

int main() {
  for (const auto& transcript : {first_part(), second_part()}) {
    for (const unsigned byte : transcript) std::printf("%02x", byte);
    std::puts("");
  }
}

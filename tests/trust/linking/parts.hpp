#pragma once

#include <cstdint>
#include <vector>

/// One source file, compiled twice. Each part returns a transcript of what it did.
std::vector<std::uint8_t> first_part();
std::vector<std::uint8_t> second_part();

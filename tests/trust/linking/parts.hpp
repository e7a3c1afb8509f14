#pragma once

#include <cstdint>
#include <vector>

/// The shared secrets of one seeded exchange on each set, or nothing if any two parties differ.
std::vector<std::uint8_t> first_part();
std::vector<std::uint8_t> second_part();

// Integers of any size. Nothing in this folder takes constant time.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <cstddef>
#include <cstdint>
#include <random>
#include <sidh/core/natural.hpp>
#include <vector>

namespace sidh::codegen {

/// cpp_int without expression templates, which are slow to compile and unsafe with `auto`.
using Integer =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

/// The standard fixes this engine's output, so a seed gives the same header everywhere.
using Engine = std::mt19937_64;

/// Of the magnitude; 0 for zero.
std::size_t bit_length(const Integer& n);

Integer power(const Integer& base, std::size_t exponent);

/// The largest e for which ell^e divides n, which must not be zero.
std::size_t valuation(Integer n, unsigned ell);

/// The lowest `count` 64-bit words of n >= 0, least significant first.
std::vector<std::uint64_t> to_words(const Integer& n, std::size_t count);

/// All the words of n >= 0. They convert to a sidh::Scalar.
std::vector<std::uint64_t> to_words(const Integer& n);

/// For n >= 0.
Natural to_natural(const Integer& n);
Integer to_integer(const Natural& n);

/// A value in [0, bound), with a bias below 2^-64.
Integer random_below(const Integer& bound, Engine& engine);

}  // namespace sidh::codegen

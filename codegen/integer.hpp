// Integers of any size, and the number theory that the generator needs. Nothing in this folder
// takes constant time.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <cstddef>
#include <cstdint>
#include <random>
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

/// A value in [0, bound), with a bias below 2^-64.
Integer random_below(const Integer& bound, Engine& engine);

/// The Jacobi symbol (a/n), for an odd n > 0.
int jacobi(Integer a, Integer n);

/// Miller and Rabin's test. A composite passes with a chance below 4^-rounds.
bool is_probable_prime(const Integer& n, int rounds = 32);

}  // namespace sidh::codegen

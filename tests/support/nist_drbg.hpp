// The generator behind NIST's known-answer files: CTR_DRBG on AES-256, with no derivation function.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace sidh::test {

/// Encryption only, straight from FIPS 197. Its table look-ups make it fit for tests alone.
class Aes256 {
 public:
  using Block = std::array<std::uint8_t, 16>;

  explicit Aes256(std::span<const std::uint8_t, 32> key) {
    std::ranges::copy(key, schedule_.begin());
    std::uint8_t round_constant = 1;
    for (std::size_t at = key.size(); at < schedule_.size(); at += 4) {
      std::array word{schedule_[at - 4], schedule_[at - 3], schedule_[at - 2], schedule_[at - 1]};
      if (at % 16 == 0) std::ranges::transform(word, word.begin(), substitute);
      if (at % 32 == 0) {
        std::ranges::rotate(word, word.begin() + 1);
        word[0] ^= round_constant;
        round_constant = times_x(round_constant);
      }
      for (std::size_t k = 0; k < 4; ++k) schedule_[at + k] = schedule_[at + k - 32] ^ word[k];
    }
  }

  [[nodiscard]] Block encrypt(Block state) const {
    for (std::size_t round = 0; round <= rounds; ++round) {
      if (round > 0) state = substituted_and_shifted(state);
      if (round > 0 && round < rounds) state = mixed(state);
      for (std::size_t k = 0; k < 16; ++k) state[k] ^= schedule_[16 * round + k];
    }
    return state;
  }

 private:
  static constexpr std::size_t rounds = 14;

  static std::uint8_t times_x(std::uint8_t a) {
    return static_cast<std::uint8_t>((a << 1) ^ ((a >> 7) * 0x1B));
  }

  /// The inverse in GF(256), then an affine map. The powers of x + 1 run through all the units.
  static std::uint8_t substitute(std::uint8_t byte) {
    static const auto inverses = [] {
      std::array<std::uint8_t, 256> powers{1};
      for (std::size_t k = 1; k < 256; ++k) powers[k] = powers[k - 1] ^ times_x(powers[k - 1]);
      std::array<std::uint8_t, 256> table{};
      for (std::size_t k = 0; k < 255; ++k) table[powers[k]] = powers[255 - k];
      return table;
    }();
    std::uint8_t result = 0x63;
    for (int shift = 0; shift < 5; ++shift) result ^= std::rotl(inverses[byte], shift);
    return result;
  }

  static Block substituted_and_shifted(const Block& state) {
    Block result{};
    for (std::size_t k = 0; k < 16; ++k) result[k] = substitute(state[(k + 4 * (k % 4)) % 16]);
    return result;
  }

  static Block mixed(const Block& state) {
    Block result{};
    for (std::size_t k = 0; k < 16; ++k) {
      const auto below = [&](std::size_t rows) { return state[k - k % 4 + (k + rows) % 4]; };
      result[k] = times_x(below(0) ^ below(1)) ^ below(1) ^ below(2) ^ below(3);
    }
    return result;
  }

  std::array<std::uint8_t, 16 * (rounds + 1)> schedule_{};
};

/// A RandomSource.
class NistDrbg {
 public:
  using Seed = std::array<std::uint8_t, 48>;

  explicit NistDrbg(const Seed& seed) { update(seed); }

  /// The generator whose draws are the seeds of a file's records.
  static NistDrbg for_seeds() {
    Seed seed{};
    for (std::size_t k = 0; k < seed.size(); ++k) seed[k] = static_cast<std::uint8_t>(k);
    return NistDrbg{seed};
  }

  void operator()(std::span<std::uint8_t> out) {
    fill(out);
    update({});
  }

 private:
  void fill(std::span<std::uint8_t> out) {
    const Aes256 cipher{key_};
    for (std::size_t at = 0; at < out.size(); at += 16) {
      for (std::size_t k = counter_.size(); k-- > 0;) {
        if (++counter_[k] != 0) break;
      }
      std::copy_n(cipher.encrypt(counter_).begin(), std::min<std::size_t>(16, out.size() - at), &out[at]);
    }
  }

  void update(const Seed& data) {
    Seed next{};
    fill(next);
    for (std::size_t k = 0; k < next.size(); ++k) next[k] ^= data[k];
    std::copy_n(next.begin(), key_.size(), key_.begin());
    std::copy_n(next.begin() + 32, counter_.size(), counter_.begin());
  }

  std::array<std::uint8_t, 32> key_{};
  Aes256::Block counter_{};
};

}  // namespace sidh::test

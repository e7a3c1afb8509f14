// Rows for compression and its phases. Their cost varies from key to key with the search for a
// basis, so each job runs through the same seeded keys.
#pragma once

#include <cstddef>
#include <vector>

#include <sidh/compression.hpp>

#include "../tests/support/seeded_random.hpp"
#include "protocol_rows.hpp"

namespace sidh::bench {

template <class Set, Party Who>
struct SampleKeys {
  static constexpr std::size_t count = 16;

  SampleKeys() {
    test::SeededRandom random{1};
    for (std::size_t i = 0; i < count; ++i) {
      pairs.push_back(Exchange<Set>::template generate<Who>(random));
      compressed.push_back(*compress(pairs.back().public_key));
    }
  }

  static const SampleKeys& get() {
    static const SampleKeys keys;
    return keys;
  }

  std::vector<KeyPair<SecretKey<Set, Who>, PublicKey<Set, Who>>> pairs;
  std::vector<Compressed<PublicKey<Set, Who>>> compressed;
};

template <class Set, Party Who>
void add_compression_of(Rows& rows) {
  using Keys = SampleKeys<Set, Who>;
  using Peers = SampleKeys<Set, other(Who)>;
  using Tables = detail::CompressionTables<Set, Who>;
  const auto over_keys = [&](const char* operation, auto work) {
    add_row<Set>(rows, of_party(operation, Who), [=] {
      const auto run = [=] {
        for (std::size_t i = 1; i < Keys::count; ++i) keep(work(i));
        return copy_of(work(std::size_t{0})->bytes());
      };
      Job job{run, Keys::count};
      for (std::size_t i = 0; i < Keys::count; ++i) {
        job.inputs.push_back(copy_of(Keys::get().pairs[i].secret_key.bytes()));
        job.inputs.push_back(copy_of(Peers::get().compressed[i].bytes()));
      }
      return job;
    });
  };
  over_keys("keygen", [](std::size_t i) { return compressed_public_key(Keys::get().pairs[i].secret_key); });
  over_keys("agree",
            [](std::size_t i) { return agree(Keys::get().pairs[i].secret_key, Peers::get().compressed[i]); });
  over_keys("compress", [](std::size_t i) { return compress(Keys::get().pairs[i].public_key); });
  over_keys("decompress", [](std::size_t i) { return decompress(Keys::get().compressed[i]); });

  const auto description = [] {
    return *Compressed<PublicKey<Set, Who>>::decode(detail::Unchecked{}, Keys::get().compressed[0].bytes());
  };
  const auto basis = [](const auto& key) {
    return *detail::CanonicalBasis<Set, Who>::from_hints_vartime(key.a, key.hints);
  };
  add_row<Set>(rows, of_party("basis_from_hints", Who),
               [=] { return repeated(1, [=, key = description()] { return basis(key); }); });
  add_row<Set>(rows, of_party("four_pairings", Who), [=] {
    return repeated(
        1, [points = basis(description()), key = *detail::peer_of(Keys::get().pairs[0].public_key.basis())] {
          const detail::BasisPairing<Set, Who> pairing{key};
          return std::array{pairing.pair(points.p), pairing.pair(points.q)};
        });
  });
  add_row<Set>(rows, of_party("one_logarithm", Who), [] {
    const auto point = detail::FieldOf<Set>::random();
    const auto value = detail::final_exponentiation(point, detail::CarriedTorsion<Set, Who>::cofactor);
    return repeated(1, [=] { return *Tables::get().logarithms.log_vartime(value); });
  });
}

template <class Set>
void add_compression(Rows& rows) {
  add_compression_of<Set, Party::alice>(rows);
  add_compression_of<Set, Party::bob>(rows);
  add_kem<Set, CompressedKem<Set>>(rows);
}

}  // namespace sidh::bench

// Rows for compression and its phases. Their cost varies from key to key with the search for a
// basis, so each job runs through the same seeded keys.
#pragma once

#include <array>
#include <cstddef>
#include <utility>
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

/// The search for a canonical basis, and what is left of it for a receiver that has the hints.
template <class Set, Party Who>
void add_canonical_basis(Rows& rows) {
  using Keys = SampleKeys<Set, Who>;
  using Rule = detail::CanonicalBasis<Set, Who>;
  using BasisTest = detail::TestByMultiplication<Set, Who>;
  const auto over_curves = [&](const char* operation, auto work) {
    add_row<Set>(rows, of_party(operation, Who), [=] {
      std::vector<std::pair<detail::KeyDescription<Set, Who>, BasisTest>> curves;
      for (const auto& key : Keys::get().compressed) {
        const auto description = *Compressed<PublicKey<Set, Who>>::decode(detail::Unchecked{}, key.bytes());
        curves.emplace_back(
            description,
            BasisTest{detail::to_affine(*Curve<detail::FieldOf<Set>>::from_coefficient(description.a))});
      }
      const auto run = [=] {
        for (const auto& [key, test] : curves) keep(work(key, test));
        return Bytes{};
      };
      return Job{run, Keys::count};
    });
  };
  const auto from_hints = [](const auto& key) { return *Rule::from_hints_vartime(key.a, key.hints); };
  over_curves("basis_from_hints",
              [=](const auto& key, const BasisTest& /*test*/) { return from_hints(key); });
  if constexpr (detail::CarriedTorsion<Set, Who>::ell == 2) {
    over_curves("basis_search", [](const auto& key, const BasisTest& /*test*/) {
      return *Rule::from_hints_vartime(key.a, *Rule::hints_vartime(key.a));
    });
  } else {
    over_curves("basis_search",
                [](const auto& key, const BasisTest& test) { return *Rule::search_vartime(key.a, test); });
    over_curves("basis_cleared", [=](const auto& key, const BasisTest& test) {
      const auto basis = from_hints(key);
      return std::array{test.without_cofactor(basis.p), test.without_cofactor(basis.q)};
    });
    over_curves("basis_checked", [=](const auto& key, const BasisTest& test) {
      const auto basis = from_hints(key);
      return BasisTest::independent(*test.candidate_vartime(basis.p), *test.candidate_vartime(basis.q));
    });
  }
}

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
  add_canonical_basis<Set, Who>(rows);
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

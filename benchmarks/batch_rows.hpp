// Rows for batches: a full group on each vector unit, and large batches as users run them.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <sidh/batch.hpp>

#include "../tests/support/batch_on.hpp"
#include "protocol_rows.hpp"

namespace sidh::bench {

template <class Set, Party Who>
auto fresh_secrets(std::size_t count) {
  SystemRandom random;
  std::vector<SecretKey<Set, Who>> secrets;
  while (secrets.size() < count) secrets.push_back(detail::SecretSampler<Set, Who>::from_source(random));
  return shared(std::move(secrets));
}

template <class Set, class Many, Party Who>
Job batch_keygen(std::size_t count, unsigned threads) {
  const auto secrets = fresh_secrets<Set, Who>(count);
  return {[=] { return copy_of(Many::public_keys(*secrets, threads)[0].bytes()); },
          count,
          {copy_of((*secrets)[0].bytes())}};
}

template <class Set, class Unit, Party Who>
void add_unit_party(Rows& rows) {
  using Many = test::BatchOn<Set, Unit>;
  const std::string set{Set::name};
  const std::string unit{Unit::name};
  rows.push_back(
      {set, unit, of_party("keygen", Who), [] { return batch_keygen<Set, Many, Who>(Unit::lanes, 1); }});
  rows.push_back({set, unit, of_party("agree", Who), [] {
                    const auto secrets = fresh_secrets<Set, Who>(Unit::lanes);
                    const auto peers = Many::public_keys(*fresh_secrets<Set, other(Who)>(Unit::lanes));
                    return Job{[=] { return copy_of(Many::agree(*secrets, peers)[0]->bytes()); },
                               Unit::lanes,
                               {copy_of((*secrets)[0].bytes()), copy_of(peers[0].bytes())}};
                  }});
}

template <class Set, class Unit>
void add_unit(Rows& rows) {
  if (!Unit::is_available()) return;
  add_unit_party<Set, Unit, Party::alice>(rows);
  add_unit_party<Set, Unit, Party::bob>(rows);
}

template <class Set>
void add_units([[maybe_unused]] Rows& rows) {
#if SIDH_DETAIL_X86_64
  add_unit<Set, detail::Avx2Unit>(rows);
  add_unit<Set, detail::Avx512Unit<false>>(rows);
  add_unit<Set, detail::Avx512Unit<true>>(rows);
#endif
}

/// Batch<Set> itself, from a count that fills no group to one that fills a thousand.
template <class Set>
void add_batch_sizes(Rows& rows) {
  const auto add = [&](std::size_t count, unsigned threads) {
    const std::string size =
        "_of_" + std::to_string(count) + (threads > 1 ? "_on_" + std::to_string(threads) + "_threads" : "");
    rows.push_back({std::string{Set::name}, "batch", "keygen_alice" + size,
                    [=] { return batch_keygen<Set, Batch<Set>, Party::alice>(count, threads); }});
  };
  for (const std::size_t count : {1U, 2U, 3U, 5U, 9U, 1'000U, 10'000U}) add(count, 1);
  add(1'000, 2);
}

}  // namespace sidh::bench

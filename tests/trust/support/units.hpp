// The vector units, and the inputs of a batch.
#pragma once

#include <cstddef>
#include <sidh/batch.hpp>
#include <vector>

#include "support/batch_on.hpp"
#include "support/portable_unit.hpp"
#include "support/skipped.hpp"

namespace sidh::test {

/// Calls visit(unit) for each of the Units that this processor has, and names the others.
template <class... Units, class Visit>
void for_each_available(Visit visit) {
  const auto one = [&]<class Unit>(Unit unit) {
    if (present_or_skipped(Unit::name, Unit::is_available())) visit(unit);
  };
  (one(Units{}), ...);
}

template <class Visit>
void for_each_hardware_unit([[maybe_unused]] Visit visit) {
#if SIDH_DETAIL_X86_64
  for_each_available<detail::Avx2Unit, detail::Avx512Unit<false>, detail::Avx512Unit<true>>(visit);
#endif
}

/// The results of `count` calls.
template <class Make>
auto several(std::size_t count, Make make) {
  std::vector<decltype(make())> values;
  values.reserve(count);
  while (values.size() < count) values.push_back(make());
  return values;
}

}  // namespace sidh::test

// A batch that runs on one vector unit only, so that each can be tested and timed.
#pragma once

#include <sidh/batch.hpp>

namespace sidh::test {

/// The unit must be available.
template <class Set, class Unit>
using BatchOn = detail::PlannedBatch<Set, detail::Schedule<Set, Unit>>;

}  // namespace sidh::test

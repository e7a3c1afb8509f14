// Rows for the header that `./run bench --header=FILE` names. The build writes a wrapper that
// includes it with its type renamed to Generated, so that it cannot clash with a shipped set.
#include "rows.hpp"

#if defined(SIDH_BENCH_HAS_HEADER)

#include "protocol_rows.hpp"
#include "renamed_header.hpp"

// A header may hold a prime alone, or a set that shares the prime of another. A qualified name finds
// this stand-in only where the header has declared nothing.
namespace sidh::absent {
struct Generated {};
}  // namespace sidh::absent
namespace sidh::primes {
using namespace absent;
}  // namespace sidh::primes
namespace sidh::params {
using namespace absent;
}  // namespace sidh::params

namespace sidh::bench {
namespace {

template <class Prime, class Set>
void add_what_exists(Rows& rows) {
  if constexpr (requires { Set::name; }) {
    add_basics<Set>(rows);
  } else {
    static_assert(
        requires { Prime::name; }, "The header must keep the file name that the generator gave it.");
    add_arithmetic<Prime>(rows, std::string{Prime::name});
  }
}

}  // namespace

void add_generated_header(Rows& rows) { add_what_exists<primes::Generated, params::Generated>(rows); }

}  // namespace sidh::bench

#else

void sidh::bench::add_generated_header(Rows& /*rows*/) {}

#endif

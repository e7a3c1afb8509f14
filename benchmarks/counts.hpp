#pragma once

#include <iosfwd>

namespace sidh::bench {

/// Markdown tables of the field operations in each formula and in each phase of each set.
void print_operation_counts(std::ostream& out);

}  // namespace sidh::bench

#include <sidh/params/p751.hpp>
#include <sidh/params/p751_compressed.hpp>

#include "batch_rows.hpp"
#include "compression_rows.hpp"

void sidh::bench::add_p751(Rows& rows) {
  add_sike<params::P751>(rows);
  add_units<params::P751>(rows);
  add_compression<params::P751Compressed>(rows);
}

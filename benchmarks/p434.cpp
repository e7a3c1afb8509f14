#include <sidh/params/p434.hpp>

#include "batch_rows.hpp"

void sidh::bench::add_p434(Rows& rows) {
  add_sike<params::P434>(rows);
  add_units<params::P434>(rows);
  add_batch_sizes<params::P434>(rows);
}

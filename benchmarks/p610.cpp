#include <sidh/params/p610.hpp>

#include "batch_rows.hpp"

void sidh::bench::add_p610(Rows& rows) {
  add_sike<params::P610>(rows);
  add_units<params::P610>(rows);
}

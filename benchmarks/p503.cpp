#include <sidh/params/p503.hpp>

#include "batch_rows.hpp"

void sidh::bench::add_p503(Rows& rows) {
  add_sike<params::P503>(rows);
  add_units<params::P503>(rows);
}

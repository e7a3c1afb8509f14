#include <sidh/params/p182.hpp>
#include <sidh/params/p217.hpp>
#include <sidh/params/p431.hpp>
#include <sidh/params/p964.hpp>

#include "protocol_rows.hpp"

void sidh::bench::add_research_sets(Rows& rows) {
  add_basics<params::P431>(rows);
  add_basics<params::P182>(rows);
  add_basics<params::P217>(rows);
  add_basics<params::P964>(rows);
  add_kem<params::P964, Kem<params::P964>>(rows);
}

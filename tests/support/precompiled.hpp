// What nearly every test includes.
#include <sidh/sidh.hpp>

#include "catalogue/catalogue.hpp"
#include "catch.hpp"
#include "seeded_random.hpp"

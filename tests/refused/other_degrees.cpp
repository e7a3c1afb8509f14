// This must not compile: compression needs the degrees 2 and 3.
#include <sidh/compression.hpp>

#include "five_seven.hpp"

int main() { return sidh::Compressed<sidh::Exchange<sidh::params::FiveSeven>::AlicePublicKey>::size; }

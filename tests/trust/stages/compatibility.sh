# shellcheck shell=bash disable=SC2154 # support/*.sh sets the variables
# Programs, keys and generated headers from version 1.0 keep working.

needs "$gcc" "${generator_packages[@]}"

stored_formats() {
  build_with_records stored_formats "$gcc"
  "$out/program"
}

# The upgrade step for a stored header: the command that it records makes one with the same results.
regenerated_header() {
  eval "./run generate $(sed -n '2s/.*sidh-generate //p' tests/trust/fixtures/stored.hpp)" --out '"$out/fixtures"'
  cp tests/trust/stored_formats.cpp "$out"
  compile "$gcc" -Itests/trust "$out/stored_formats.cpp" tests/trust/support/records.cpp -o "$out/program"
  "$out/program"
}

job public-names build_and_run public_names "$gcc"
job stored-formats stored_formats
job regenerated-header regenerated_header

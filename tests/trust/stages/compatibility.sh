# shellcheck shell=bash disable=SC2154 # support/*.sh sets the variables
# Programs, keys and generated headers from each release keep working.

needs "$gcc" "${generator_packages[@]}"

# stored PROGRAM
stored() {
  build_with_records "$1" "$gcc"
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
job stored-formats stored stored_formats
job stored-results stored stored_results
job regenerated-header regenerated_header

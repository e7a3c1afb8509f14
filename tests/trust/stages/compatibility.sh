# shellcheck shell=bash disable=SC2154 # support/*.sh sets the variables
# Programs, keys and generated headers from version 1.0 keep working.

needs "$gcc"

stored_formats() {
  build_with_records stored_formats "$gcc"
  "$out/program"
}

job public-names build_and_run public_names "$gcc"
job stored-formats stored_formats

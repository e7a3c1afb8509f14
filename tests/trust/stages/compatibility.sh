# shellcheck shell=bash disable=SC2154 # support/common.sh sets the variables
# Programs, keys and generated headers from each release keep working.

needs "$gcc" git python3 "${generator_packages[@]}"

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

# The synopses, the manual and the examples of the last release, as git has them, hold on today's headers.
last_release() {
  local release=457d32a script
  if ! git cat-file -e "$release^{commit}"; then
    echo 'skipped: the last release, which needs a clone with its history'
    return 77
  fi
  git archive "$release" README.md docs examples tests/manual | tar -x -C "$out"
  ./run generate --prime '3^20*5^14*476-1' --name my_set --out "$out"
  ./run generate --prime '2^206*(2^36-1)-1' --name my_prime --prime-only --out "$out"
  ./run generate --prime '2^24*3^18*23-1' --walk 100 --name toy --out "$out"
  for script in extract signatures; do
    python3 -B "$out/tests/manual/$script.py" "$out" "$out/$script.cpp" "$out/$script.d"
  done
  compile "$gcc" -w -fsyntax-only "$out/signatures.cpp"
  compile "$gcc" -w "$out/extract.cpp" -o "$out/program"
  "$out/program"

  # ./run test runs those that are still the same.
  for script in $(git diff --name-only "$release" -- 'examples/*pp'); do
    [[ ! -f $out/$script ]] || compile "$gcc" -w "-I$out" -x c++ -fsyntax-only "$out/$script"
  done
}

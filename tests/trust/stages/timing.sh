# shellcheck shell=bash disable=SC2154 # support/common.sh sets the variables
# The timing test. It needs an idle machine, so it is not run by default.
# SECONDS_EACH is the time for each case (default: 20).

needs "$gcc"

all_cases() {
  local name
  build timing "$gcc" -O2
  fails_with 'does not depend on the secret' "$out/program" control 1
  for name in multiplication inversion scalar pairs avx2 avx512f avx512-ifma; do
    echo "$name:"
    "$out/program" "$name" "${SECONDS_EACH:-20}"
  done
}

# shellcheck shell=bash disable=SC2154 # support/*.sh sets the variables
# The timing test. It needs an idle machine, so it is not run by default.
# SECONDS_EACH is the time for each case (default: 20).

needs "$gcc"

all_cases() {
  local name
  build timing "$gcc" -O2
  fails_with 'does not depend on the secret' "$out/program" control 1
  for name in multiplication inversion scalar avx2 avx512f avx512-ifma; do
    "$out/program" "$name" "${SECONDS_EACH:-20}" | tee "$out/$name"
    # A unit that the processor lacks gives no figure.
    echo "$name: $(grep samples "$out/$name" || echo absent)" >&3
  done
}

wait # for the jobs of other stages, before and after
job all-cases all_cases 3>&1
wait

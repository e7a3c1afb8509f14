# shellcheck shell=bash disable=SC2154 # support/common.sh sets the variables
# No data race, on the first use of tables or later, and no crash where threads are scarce.

needs "$gcc" "${clang_packages[@]}"

thread_sanitizer() {
  build_and_run threads "$clang" -O1 -g1 -fsanitize=thread
  fails_with 'data race' "$out/program" race
}

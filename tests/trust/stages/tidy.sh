# shellcheck shell=bash disable=SC2154 # support/*.sh sets the variables
# Every source file is free of warnings from g++, clang and clang-tidy.

source tests/trust/support/sources.sh
needs "$gcc" "${clang_packages[@]}" clang-tidy-19 valgrind "${source_packages[@]}"

examine() {
  compile "$gcc" "${source_flags[@]}" -fsyntax-only "$1"
  clang-tidy-19 --quiet --config-file=.clang-tidy "$1" -- "${common_flags[@]}" "${source_flags[@]}"
}

generate_headers
each_unit '' examine

# shellcheck shell=bash disable=SC2154 # support/*.sh sets the variables
# Every source file is free of warnings from clang, clang-tidy and g++.

source tests/trust/support/sources.sh
# From version 21, clang-tidy passes over the system's headers, which were most of its work.
needs "$gcc" clang-tidy-22 valgrind "${source_packages[@]}"

# Between them, these units instantiate the whole library. The others only repeat it on more primes, so they
# take it for a system header.
lints_library='/(all-tests|constant-time-programs|codegen|tests-backend-kernels|tests-trust-public_names)$'

# Catch2's macros use __COUNTER__, which clang counts as an extension.
tidy() {
  local library=()
  [[ $out =~ $lints_library ]] || library=(-isystem include)
  clang-tidy-22 --quiet --config-file=.clang-tidy "$1" -- \
    "${common_flags[@]}" "${source_flags[@]}" "${library[@]}" -Wno-c2y-extensions
}

gcc_warnings() { compile "$gcc" "${source_flags[@]}" -fsyntax-only "$1"; }

# CI has g++ build most files with -Werror anyway: in `./run test`, or in another stage. These are the rest.
not_built_by_gcc='^benchmarks/|^tests/packaging/|^tests/trust/(fuzzers/|outside_main|threads|timing|wiping)'

generate_headers
each_unit '' tidy .
each_unit gcc- gcc_warnings "$not_built_by_gcc"

# shellcheck shell=bash disable=SC2034,SC2154 # the stages share these variables
# How the stages call a compiler.

gcc=g++-12
clang='clang++-19'
clang_packages=(clang-19 lld-19 libclang-rt-19-dev)
sanitize=('-fsanitize=address,undefined' -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
common_flags=(
  -std=c++20 -pthread -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wpsabi -Werror
  -Iinclude -Itests -Icodegen -I. '-DSIDH_VECTOR_DIR="tests/vectors"'
)

generator_packages=(meson ninja-build pkg-config libboost-dev libcli11-dev)

# The backend that a program with no macro must choose on this processor.
native_backend=portable
if grep -qw adx /proc/cpuinfo; then native_backend=x86-64-adx; fi
if grep -qw avx512ifma /proc/cpuinfo; then native_backend=x86-64-adx-ifma; fi

# compile COMPILER ARGUMENTS...
compile() { "$1" "${common_flags[@]}" "${@:2}"; }

# build PROGRAM COMPILER FLAGS...
# Turns tests/trust/PROGRAM.cpp into $out/program.
build() { compile "${@:2}" "tests/trust/$1.cpp" -o "$out/program"; }

build_and_run() {
  build "$@"
  "$out/program"
}

# build_with_records PROGRAM COMPILER FLAGS...
# The reader of .rsp files throws, so it keeps its exceptions whatever the flags are.
build_with_records() {
  compile "${@:2}" -O0 -fexceptions -Wno-unused-command-line-argument \
    -c tests/trust/support/records.cpp -o "$out/records.o"
  build "$@" "$out/records.o"
}

# known_answers COMPILER FLAGS...
known_answers() {
  local backend=$native_backend
  [[ " $* " != *' -O0 '* ]] || backend=${backend%-ifma}
  build_with_records known_answers "$@"
  "$out/program" "$backend"
}

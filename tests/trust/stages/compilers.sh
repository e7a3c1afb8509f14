# shellcheck shell=bash disable=SC2154 # support/common.sh sets the variables
# The answers hold under the newest g++, and the newest clang with libc++, that conda-forge offers.
# They are not pinned, so that a compiler which breaks the library is noticed. To get later ones,
# delete build/trust/toolchains.

needs "$gcc" "${clang_packages[@]}" meson ninja-build

toolchains=$work/toolchains

# newest gcc|clang COMMAND...
# Runs the command with that compiler in $cxx and its flags in $cxx_flags.
newest() {
  if ! has_command micromamba && [[ -z ${CI:-} ]]; then
    echo 'skipped: the newest compilers, which need micromamba'
    return 77
  fi
  local conda_packages=(gxx) cxx=$toolchains/gcc/bin/g++ cxx_flags=()
  if [[ $1 == clang ]]; then
    conda_packages=(clangxx libcxx-devel) cxx=$toolchains/clang/bin/clang++ cxx_flags=(-stdlib=libc++)
  fi
  mkdir -p "$toolchains"
  (
    flock 9
    [[ ! -f $toolchains/$1/installed ]] || exit 0
    rm -rf "${toolchains:?}/$1"
    micromamba create --yes --quiet --prefix "$toolchains/$1" --channel conda-forge "${conda_packages[@]}"
    touch "$toolchains/$1/installed"
  ) 9>"$toolchains/lock"
  "$cxx" --version
  "${@:2}"
}

answers() { known_answers "$cxx" "${cxx_flags[@]}" "$1"; }
batches() { build_and_run batches "$cxx" "${cxx_flags[@]}" "$1"; }
module() { env -C "$out" "$cxx" -std=c++20 -fmodules -O2 "-I$PWD/include" -c "$PWD/tests/trust/module.cpp"; }
demo() { CXX=$cxx CXXFLAGS="-Werror ${cxx_flags[*]}" SIDH_BUILD_DIR=$out/build ./run demo; }

# A vector that crosses a call by value stops the build, even where the user has silenced the warning.
control() {
  fails_with psabi compile "$gcc" -Wno-psabi -x c++ -c -o "$out/control.o" - <<'END'
#include <sidh/core/config.hpp>
SIDH_DETAIL_BEGIN_VECTOR_CODE
typedef long Vector __attribute__((vector_size(32)));
[[gnu::target("avx2")]] void unit(Vector);
void caller(const Vector* vector) { unit(*vector); }
SIDH_DETAIL_END_VECTOR_CODE
END
}

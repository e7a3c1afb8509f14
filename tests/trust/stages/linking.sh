# shellcheck shell=bash disable=SC2154 # support/*.sh sets the variables
# Every set, the largest included, compiles within the default constexpr limits and lives beside the
# others: in two source files, and in two shared libraries. The assembly leaves the stack alone.

needs "$gcc" "${clang_packages[@]}" binutils

has_plain_stack() { readelf --program-headers --wide "$1" | grep -E 'GNU_STACK.* RW +0x'; }

all_sets_twice() {
  local header part=tests/trust/linking/part.cpp
  for header in include/sidh/params/*.hpp; do grep -F "<${header#include/}>" "$part"; done

  # One part from each compiler, so the linker also mixes their copies of the inline functions.
  compile "$gcc" -fPIC -DPART=first_part -c "$part" -o "$out/first.o"
  compile "$clang" -fPIC -DPART=second_part -c "$part" -o "$out/second.o"
  build_and_run linking/main "$gcc" "$out/first.o" "$out/second.o"
  has_plain_stack "$out/program"

  for part in first second; do
    "$gcc" -shared "$out/$part.o" -o "$out/lib$part.so"
    has_plain_stack "$out/lib$part.so"
  done
  build_and_run linking/main "$gcc" -Wl,--no-as-needed "$out/libfirst.so" "$out/libsecond.so"

  "$gcc" -shared -z execstack "$out/first.o" -o "$out/control.so"
  fails_with '' has_plain_stack "$out/control.so"
}

job all-sets-twice all_sets_twice

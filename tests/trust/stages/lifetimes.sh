# shellcheck shell=bash disable=SC2154 # support/common.sh sets the variables
# Nothing is used after it is gone: no table after main(), and no reference after its temporary.

needs "${clang_packages[@]}"

warned_lines() {
  local source=tests/trust/dangling.cpp
  compile "$clang" -fsyntax-only -Wno-error -Wno-unused "$source" 2>&1 |
    sed -n 's/^[^:]*:\([0-9]*\):.*\[-Wdangling.*/\1/p' | uniq |
    diff - <(grep -n '// dangles$' "$source" | cut -d : -f 1)
}

outside_main() { build_and_run outside_main "$clang" -O0 -fsanitize=address -Wexit-time-destructors; }

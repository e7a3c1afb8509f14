# shellcheck shell=bash disable=SC2154 # support/*.sh sets the variables
# Each header stands alone, and includes only what lies below it.

needs "$gcc" "${clang_packages[@]}"

# A folder may include itself and those before it. The two opt-in parts may not include each other.
layers=(core params backend field curve isogeny pairing protocol)
opt_in=(compression batch)

# may_include FOLDER OTHER
may_include() {
  local layer
  [[ " ${layers[*]} ${opt_in[*]} " == *" $1 "* ]] || return 1
  for layer in "${layers[@]}" "$1"; do
    [[ $layer != "$2" ]] || return 0
    [[ $layer != "$1" ]] || return 1
  done
}

# respects_layers ROOT
respects_layers() {
  local header path target faults=0
  for header in "$1"/*/*.hpp; do
    while read -r path; do
      target=$(realpath -m --relative-to="$1" "${header%/*}/${path/#sidh\//../}")
      if ! may_include "$(basename "${header%/*}")" "${target%/*}"; then
        echo "$header may not include $target"
        faults=$((faults + 1))
      fi
    done < <(sed -nE 's/^ *# *include *("(.*)"|<(sidh\/.*)>).*/\2\3/p' "$header")
  done
  ((faults == 0))
}

include_order() {
  respects_layers include/sidh
  mkdir "$out/field"
  echo '#include "../curve/point.hpp"' >"$out/field/control.hpp"
  fails_with 'may not include curve/point.hpp' respects_layers "$out"
}

# Each of these adds a second or more to every file that uses the library.
light_includes() {
  compile "$gcc" -x c++ -M - <<<'#include <sidh/sidh.hpp>' >"$out/included"
  grep -q 'protocol/exchange.hpp' "$out/included"
  fails_with '' grep -E '/(immintrin.h|random|iostream|thread)( |$)' "$out/included"
}

# Twice, which tests the include guard.
each_alone() {
  local header
  for header in include/sidh/*.hpp include/sidh/*/*.hpp; do
    printf '#include "%s"\n' "$header" "$header" | compile "$1" -x c++ -fsyntax-only -
  done
}

job include-order include_order
job light-includes light_includes
job alone-gcc each_alone "$gcc"
job alone-clang each_alone "$clang"

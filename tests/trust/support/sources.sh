# shellcheck shell=bash disable=SC2034,SC2154 # the stages share these variables
# Every C++ source file of the project, in translation units. Most of a checker's time goes on
# headers and on instantiating them, so files that can share a unit do.

source_packages=("${generator_packages[@]}" libssl-dev catch2 libbenchmark-dev)
meson_folder=${work%/*}
source_flags=(
  -isystem "$meson_folder/tests/catalogue" -isystem "$meson_folder/examples" -iquote tests/trust
  -isystem "$meson_folder/tool/sets" -iquote include/sidh/params
  '-DSIDH_GENERATOR=""' '-DSIDH_PARAMS_DIR=""' '-DSIDH_PROJECT_VERSION=""'
  '-DKERNEL_SIZES=2,7,13' # the other sizes of tests/backend/kernels.cpp are the same text
)

# The tool, and some tests and examples, include headers that the build generates.
generate_headers() {
  ! $planning || return 0
  local targets
  ./run generate --help >/dev/null
  mapfile -t targets < <(ninja -C "$meson_folder" -t targets all | sed -n 's/\.hpp: CUSTOM_COMMAND.*/.hpp/p')
  ninja -C "$meson_folder" "${targets[@]}" >/dev/null
}

# Prints the unit that a file belongs to, or nothing. A file that no rule names is a unit by itself.
unit_of() {
  case $1 in
    # These must not compile.
    tests/protocol/kem_too_small.cpp | tests/field/beyond_assembly.cpp) ;;
    tests/compression/not_a_basis.cpp | tests/compression/other_degrees.cpp) ;;
    # This must give warnings.
    tests/trust/dangling.cpp) ;;
    # This is all Catch2.
    tests/support/main.cpp) ;;
    # These instantiate the same templates on the same sets. The name makes this long job start first.
    tests/catalogue/* | tool/sets/* | benchmarks/p[0-9]*.cpp | benchmarks/research_sets.cpp) echo all-sets ;;
    tests/*_test.cpp) echo all-tests ;;
    benchmarks/papers/* | codegen/* | tests/codegen/*) echo "${1%/*}" ;;
    tool/*) echo tool ;;
    # These cannot share a unit with the programs below.
    examples/*/* | tests/trust/*/* | */leaky_control.cpp | */public_names.cpp | */unwinding.cpp | */wiping.cpp)
      echo "${1%.cpp}"
      ;;
    examples/*) echo examples ;;
    tests/trust/constant_time*) echo constant-time-programs ;;
    tests/trust/*) echo trust-programs ;;
    *) echo "${1%.cpp}" ;;
  esac
}

# each_unit PREFIX COMMAND REGEX
# Starts a job for each unit of the files that match, which calls COMMAND with the unit's file.
each_unit() {
  local file unit
  local -A members=()
  for file in $(files '*.cpp' | grep -E "$3"); do
    unit=$(unit_of "$file")
    [[ -z $unit ]] || members[$unit]+=" $file"
  done
  for unit in $(printf '%s\n' "${!members[@]}" | sort); do
    job "$1${unit//\//-}" on_unit "$2" "${members[$unit]}"
  done
}

# By their whole paths: codegen/ and tests/codegen/ have files of the same name.
include_sources() { printf '#include "%s"  // NOLINT(bugprone-suspicious-include)\n' "${@/#/$PWD/}"; }

# include_apart FILE...
# Tests and programs use the same few names for different things, so each gets a namespace. Their headers
# come first, outside it. There a main() is an ordinary function, which needs a declaration and a return.
include_apart() {
  local file outer=sidh::test
  [[ $1 != examples/* ]] || outer=example
  grep -h '^#include' "$@" | awk '!seen[$0]++'
  printf 'int main(%s);\n' '' 'int argc, char** argv' >"$out/main.hpp"
  [[ $1 == *_test.cpp ]] || echo '#pragma GCC diagnostic ignored "-Wreturn-type"'
  for file; do
    echo "namespace $outer::${file//[\/.]/_} {  // NOLINT(modernize-concat-nested-namespaces)"
    echo '#include "main.hpp"  // NOLINT(readability-duplicate-include)'
    include_sources "$file"
    echo '}'
  done
}

on_unit() {
  local sources include=include_sources
  read -ra sources <<<"$2"
  if ((${#sources[@]} == 1)); then
    "$1" "${sources[0]}"
  else
    [[ ! ${sources[0]} =~ _test\.cpp$|^(examples|tests/trust)/[^/]*$ ]] || include=include_apart
    "$include" "${sources[@]}" >"$out/unit.cpp"
    "$1" "$out/unit.cpp"
  fi
}

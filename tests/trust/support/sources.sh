# shellcheck shell=bash disable=SC2034,SC2154 # the stages share these variables
# Every C++ source file of the project, in translation units. Most of a checker's time goes on
# headers and on instantiating them, so files that can share a unit do.

source_packages=("${generator_packages[@]}" catch2 libbenchmark-dev)
meson_folder=${work%/*}
source_flags=(
  -isystem "$meson_folder/tests/catalogue" -isystem "$meson_folder/examples"
  '-DSIDH_GENERATOR=""' '-DSIDH_PARAMS_DIR=""' '-DSIDH_PROJECT_VERSION=""'
  '-DKERNEL_SIZES=2,7,13' # the other sizes of tests/backend/kernels.cpp are the same text
)

# Some tests and examples include headers that the build generates.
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
    tests/catalogue/* | examples/tool/sets/* | benchmarks/p[0-9]*.cpp | benchmarks/research_sets.cpp) echo all-sets ;;
    tests/*_test.cpp) echo all-tests ;;
    benchmarks/papers/* | codegen/* | tests/codegen/* | examples/tool/*) echo "${1%/*}" ;;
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

# The library's tests use the same few names for different things, so each gets a namespace. Their
# headers come first, outside it.
include_tests() {
  local file
  grep -h '^#include' "$@" | awk '!seen[$0]++'
  for file; do
    echo "namespace sidh::test::${file//[\/.]/_} {  // NOLINT(modernize-concat-nested-namespaces)"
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
    [[ ${sources[0]} != *_test.cpp ]] || include=include_tests
    "$include" "${sources[@]}" >"$out/unit.cpp"
    "$1" "$out/unit.cpp"
  fi
}

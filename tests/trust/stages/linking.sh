# shellcheck shell=bash disable=SC2154 # support/common.sh sets the variables
# Every set, the largest included, compiles within the default constexpr limits and lives beside the
# others: in two source files, and in two shared libraries. The assembly leaves the stack alone. The
# order of linking decides nothing.

needs "$gcc" "${clang_packages[@]}" binutils "${generator_packages[@]}"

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

# part SOURCE first|second OBJECT FLAGS...
part() { compile "$gcc" "-DPART=$2_part" -c "tests/trust/linking/$1.cpp" -o "$out/$3.o" "${@:4}"; }

# transcripts OBJECT OBJECT
transcripts() { build_and_run linking/print "$gcc" "$out/$1.o" "$out/$2.o"; }

# A user's own p182 and p751 each give, beside the shipped ones, what they give alone.
namesakes() {
  ./run generate --prime '2^91*3^57-1' --name p182 --walk 10 --out "$out"
  ./run generate --prime '2^372*3^236+1' --name p751 --prime-only --out "$out"
  part namesake first shipped -Iinclude/sidh/params
  part namesake second own "-I$out"
  local order
  order=$(transcripts shipped own)
  [[ $order == "$(transcripts own shipped)" && $(uniq <<<"$order" | wc -l) == 2 ]]
}

# Whichever comes first, a file at -O0 takes nothing from an optimised one.
mixed_optimisation() {
  part backends first slow -O0
  part backends second fast -Og
  part backends first also_fast -Og
  local alone order
  alone=$(transcripts also_fast fast | uniq)
  order=$(transcripts slow fast)
  [[ $order == "$(transcripts fast slow)" && $(tail -n 1 <<<"$order") == "$alone" ]]

  has_vectors() { objdump --disassemble "$out/$1.o" | grep -cE '%[yz]mm'; }
  has_vectors fast
  fails_with 0 has_vectors slow
}

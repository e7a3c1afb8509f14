# shellcheck shell=bash disable=SC2154 # support/common.sh sets the variables
# The library works beside what other code and other flags do to a build.

needs "$gcc" "${clang_packages[@]}" binutils

# Prints each function that uses a wide register and never clears the upper halves.
leaves_wide_registers() {
  objdump --disassemble --no-show-raw-insn --demangle "$1" | awk '
    />:$/ { if (wide && !cleared) print name; name = $0; wide = cleared = 0 }
    /%?[yz]mm[0-9]/ { wide = 1 }
    /vzeroupper/ { cleared = 1 }
    END { if (wide && !cleared) print name }'
}

# unusual COMPILER FLAGS...
unusual() {
  compile "$@" -c tests/trust/neighbours.cpp -o "$out/program.o"
  "$@" -pthread "$out/program.o" -o "$out/program"
  "$out/program"
  leaves_wide_registers "$out/program.o" | diff /dev/null -

  "$gcc" -c -x assembler -o "$out/control.o" - <<<'control: vpxor %ymm1, %ymm2, %ymm3'
  [[ $(leaves_wide_registers "$out/control.o") == *control* ]]
}

memory_sanitizer() { build_and_run neighbours "$clang" -O1 -fsanitize=memory; }

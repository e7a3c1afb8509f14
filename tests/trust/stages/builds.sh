# shellcheck shell=bash disable=SC2154 # support/common.sh sets the variables
# Known answers under a covering set of compilers, flags and processors: each compiler meets each
# optimisation level and each flag that has broken inline assembly elsewhere.
# The assembly also meets big integers in such builds, and is assembled for macOS.

needs "$gcc" "${clang_packages[@]}" llvm-19 libboost-dev qemu-user \
  g++-12-aarch64-linux-gnu g++-12-s390x-linux-gnu g++-12-arm-linux-gnueabihf

forced_portable() { native_backend=portable known_answers "$@" -DSIDH_FORCE_PORTABLE; }

# emulated EMULATOR ARGUMENTS...
# What an emulated processor lacks is not a check that was skipped.
emulated() { "$@" | sed 's/^skipped: /absent: /'; }

# Broadwell has ADX and no IFMA, so it runs the assembly that a newer machine would pass over.
and_broadwell() {
  known_answers "$@"
  emulated qemu-x86_64 -cpu Broadwell "$out/program" x86-64-adx
}

# One binary must choose the right path on each generation. Haswell has BMI2 but no ADX.
older_processors() {
  and_broadwell "$@"
  emulated qemu-x86_64 -cpu Nehalem "$out/program" portable
  emulated qemu-x86_64 -cpu Haswell "$out/program" portable
}

# cross TRIPLET EMULATOR FLAGS...
cross() {
  build_with_records known_answers "$1-g++-12" -static -Wno-psabi "${@:3}"
  "$2" "$out/program" portable
}

# on_aarch64 COMPILER FLAGS...
on_aarch64() {
  build_with_records known_answers "$@" -static
  qemu-aarch64 "$out/program" aarch64
}

# build_kernels COMPILER FLAGS...
build_kernels() {
  compile "$@" -O1 -Wno-unused-command-line-argument -c tests/backend/oracle.cpp -o "$out/oracle.o"
  compile "$@" -DONLY_ASSEMBLY tests/backend/kernels.cpp "$out/oracle.o" -o "$out/program"
}

# What `./run test` checks on a few sizes.
every_kernel() {
  compile "$gcc" -O1 tests/backend/kernels.cpp tests/backend/oracle.cpp -o "$out/program"
  "$out/program" portable ifma-twin
}

# x86_64_kernels COMPILER FLAGS...
x86_64_kernels() {
  build_kernels "$@" -DSIDH_FORCE_ADX
  local emulator=()
  [[ $native_backend != portable ]] || emulator=(qemu-x86_64 -cpu Broadwell)
  "${emulator[@]}" "$out/program" x86-64-adx
}

# aarch64_kernels COMPILER FLAGS...
aarch64_kernels() {
  build_kernels "$@" -static
  qemu-aarch64 "$out/program" aarch64
  fails_with 'square gave the wrong residue' qemu-aarch64 "$out/program" control
}

# The kernels at a few sizes: in registers and in bands.
kernel_source=(tests/backend/kernels.cpp -DONLY_ASSEMBLY '-DKERNEL_SIZES=2,7,13')

# with_and_without_tables COMMAND...
# Assembly with unwind directives of its own would fail where the compiler writes none. Leaves the
# instructions of both objects in $out/code.
with_and_without_tables() {
  "$@" -c -fasynchronous-unwind-tables -o "$out/with.o"
  "$@" -c -fno-exceptions -fno-unwind-tables -fno-asynchronous-unwind-tables -o "$out/without.o"
  has_tables "$out/with.o"
  fails_with '' has_tables "$out/without.o"
  llvm-objdump-19 --disassemble --no-show-raw-insn "$out/with.o" "$out/without.o" >"$out/code"
  grep -qE 'adoxq|Aarch64Passes' "$out/code" # the assembly is in it
}

has_tables() { llvm-objdump-19 --section-headers "$1" | grep -E 'eh_frame|compact_unwind'; }

# for_linux COMPILER FLAGS...
for_linux() { with_and_without_tables compile "$@" "${kernel_source[@]}"; }

# for_macos PROCESSOR LINUX_PROCESSOR FLAGS...
# Apple's headers are not here, so the text is preprocessed for Linux. It is the same on both systems.
for_macos() {
  fails_with '' grep -rE '__(APPLE|MACH|ELF|linux)__' include/sidh/backend
  compile "$clang" --target="$2-linux-gnu" "${@:3}" -fno-exceptions -E "${kernel_source[@]}" -o "$out/text.ii"
  with_and_without_tables "$clang" --target="$1-apple-macos13" -std=c++20 -Werror "${@:3}" "$out/text.ii"
  grep -q 'file format mach-o' "$out/code"
  fails_with '' grep -E '\b[xw]18\b' "$out/code" # macOS reserves it
}

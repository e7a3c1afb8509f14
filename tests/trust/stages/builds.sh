# shellcheck shell=bash disable=SC2154 # support/*.sh sets the variables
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

# Limb counts on either side of each point where some assembly changes its method. Without this macro,
# tests/backend/kernels.cpp takes every count.
few_sizes='-DKERNEL_SIZES=2,3,4,7,11,12,13,16,23,32'

# build_kernels COMPILER FLAGS...
build_kernels() {
  compile "$@" -O1 -Wno-unused-command-line-argument -c tests/backend/oracle.cpp -o "$out/oracle.o"
  compile "$@" -DONLY_ASSEMBLY tests/backend/kernels.cpp "$out/oracle.o" -o "$out/program"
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

frames=(-fno-omit-frame-pointer -fstack-protector-all)

job gcc-O0-sanitizers known_answers "$gcc" -O0 "${sanitize[@]}" "${frames[@]}" -fPIC
job gcc-O2-older-processors older_processors "$gcc" -O2
job gcc-Os-intel-no-exceptions and_broadwell "$gcc" -Os -masm=intel -fno-exceptions -fno-rtti "${frames[@]}"
job gcc-O3-lto known_answers "$gcc" -O3 -flto -march=native
job clang-O0-intel-no-exceptions and_broadwell "$clang" -O0 -masm=intel -fno-exceptions "${frames[@]}" -fPIC
job clang-O2-sanitizers known_answers "$clang" -O2 "${sanitize[@]}" "${frames[@]}"
job clang-Os-older-processors older_processors "$clang" -Os -fPIC
job clang-O3-lto and_broadwell "$clang" -O3 -flto -fuse-ld=lld-19
job clang-O2-portable forced_portable "$clang" -O2 -fsanitize=undefined -fno-sanitize-recover=all
job s390x-big-endian cross s390x-linux-gnu qemu-s390x -O2
job arm-32-bit-lto cross arm-linux-gnueabihf qemu-arm -O3 -flto

job kernels-gcc-O0 x86_64_kernels "$gcc" -O0 "${frames[@]}" -fPIC "$few_sizes"
job kernels-clang-O0-intel x86_64_kernels "$clang" -O0 -masm=intel "${frames[@]}" "$few_sizes"
job kernels-clang-O2 x86_64_kernels "$clang" -O2 "$few_sizes"

arm_gcc=aarch64-linux-gnu-g++-12
arm_clang=("$clang" --target=aarch64-linux-gnu)
job aarch64-gcc-O2 on_aarch64 "$arm_gcc" -O2
job aarch64-clang-Os on_aarch64 "${arm_clang[@]}" -Os -mbranch-protection=standard
job aarch64-kernels-gcc-O2 aarch64_kernels "$arm_gcc" -O2
job aarch64-kernels-gcc-O0 aarch64_kernels "$arm_gcc" -O0 "${frames[@]}" -fPIC "$few_sizes"
job aarch64-kernels-clang-O2 aarch64_kernels "${arm_clang[@]}" -O2 "$few_sizes"
job aarch64-kernels-clang-O0 aarch64_kernels "${arm_clang[@]}" -O0 "${frames[@]}" "$few_sizes"

job tables-gcc for_linux "$gcc" -O2
job tables-clang for_linux "$clang" -O2
job tables-aarch64-gcc for_linux "$arm_gcc" -O2
job tables-aarch64-clang for_linux "${arm_clang[@]}" -O2
for level in -O0 -O2; do
  job "macos-x86-64$level" for_macos x86_64 x86_64 "$level"
  job "macos-arm64$level" for_macos arm64 aarch64 "$level"
done

# shellcheck shell=bash disable=SC2154 # support/*.sh sets the variables
# Known answers under a covering set of compilers, flags and processors: each compiler meets each
# optimisation level and each flag that has broken inline assembly elsewhere.

needs "$gcc" "${clang_packages[@]}" qemu-user \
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
job aarch64 cross aarch64-linux-gnu qemu-aarch64 -O2
job s390x-big-endian cross s390x-linux-gnu qemu-s390x -O2
job arm-32-bit-lto cross arm-linux-gnueabihf qemu-arm -O3 -flto

# shellcheck shell=bash disable=SC2154 # support/*.sh sets the variables
# ./run recovers from an interruption, waits for another run, follows a checkout that moves, and names
# the cause if it cannot write. It passes arguments to an example as they are.

needs g++ meson ninja-build

# Enters a copy of the sources, whose demo takes no time to build.
enter_checkout() {
  mkdir "$out/checkout"
  cp -r benchmarks codegen examples include packaging scripts tests tool LICENSE meson* run "$out/checkout"
  cd "$out/checkout" || return
  unset SIDH_BUILD_DIR
  demo_says first
}

demo_says() { printf '#include <cstdio>\nint main() { std::puts("%s"); }\n' "$1" >examples/demo.cpp; }

# interrupted ARGUMENT
# Meson calls ninja with --version before it writes the build's files, and with -t after.
interrupted() {
  enter_checkout
  mkdir "$out/bin"
  cat >"$out/bin/ninja" <<END
#!/bin/sh
if [ "\$1" = $1 ]; then kill -INT "\$PPID"; exit 130; fi
exec '$(command -v ninja)' "\$@"
END
  chmod +x "$out/bin/ninja"
  # A job ignores SIGINT, and passes that on unless it is told otherwise.
  PATH=$out/bin:$PATH fails_with 'Build targets' env --default-signal=INT ./run demo
  [[ $(./run demo) == first ]]
}

two_at_once() {
  enter_checkout
  ./run demo >"$out/one" 2>"$out/errors" &
  ./run demo >"$out/two" 2>>"$out/errors"
  wait $!
  [[ $(cat "$out/one" "$out/two") == $'first\nfirst' ]]
}

moved_and_copied() {
  enter_checkout
  ./run demo
  mv "$out/checkout" "$out/moved"
  cd "$out/moved" || return
  touch meson.build
  [[ $(./run demo) == first ]]
  cp -a "$out/moved" "$out/copied"
  cd "$out/copied" || return
  demo_says second
  touch meson.build
  [[ $(./run demo) == second ]]
}

read_only() {
  enter_checkout
  local as_user=(env)
  # Permissions bind root only once it has given up its capabilities.
  ((EUID != 0)) || as_user=(setpriv '--bounding-set=-dac_override,-dac_read_search')
  trap 'chmod -R u+w .' EXIT
  chmod -R a-w .
  fails_with 'set SIDH_BUILD_DIR' "${as_user[@]}" ./run demo
  [[ $(SIDH_BUILD_DIR=$out/elsewhere "${as_user[@]}" ./run demo) == first ]]
}

examples() {
  enter_checkout
  printf '#include <cstdio>\nint main(int, char** argv) { std::puts(argv[1]); }\n' >examples/csidh.cpp
  [[ $(./run example csidh 'a *;') == 'a *;' ]]
  fails_with 'name one of the examples: batch' ./run example
  fails_with 'name one of the examples' ./run example nist/client
}

job examples examples
job interrupted-early interrupted --version
job interrupted-late interrupted -t
job two-at-once two_at_once
job moved-and-copied moved_and_copied
job read-only read_only

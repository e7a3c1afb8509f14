# shellcheck shell=bash disable=SC2154 # support/common.sh sets the variables
# The manual's commands work as they stand, and its links lead somewhere.

source tests/support/working_tree.sh

needs g++ git python3 python3-venv python3-dev graphviz pari-gp "${generator_packages[@]}" libssl-dev

enter_copy() {
  copy_working_tree . "$out/sidh"
  cd "$out/sidh" || return
}

run_commands() { python3 -B tests/manual/commands.py "$@"; }

# All but the commands that take minutes. This checkout's ./run serves them, since it has built the programs.
quick_commands() {
  local root=$PWD
  enter_copy
  ln -sf "$root/run" run
  export HOME=$out # the commands install there
  run_commands --without 'run (test|bench)|pip install' ./*.md docs/*.md
}

# in_fresh_checkout PAGE
in_fresh_checkout() {
  unset SIDH_BUILD_DIR
  enter_copy
  run_commands "$1"
}

links() { python3 -B tests/manual/links.py ./*.md docs/*.md; }

controls() {
  local fence='```'
  enter_copy
  printf '%s\n' "${fence}sh" 'false && true' true "$fence" >failure.md
  printf '%s\n' "${fence}console" '$ echo one' two "$fence" >output.md
  printf '%s\n' "${fence}rust" "$fence" '[gone](README.md#no-such-heading)' >other.md
  fails_with 'a command failed' run_commands failure.md
  fails_with '> two' run_commands output.md
  fails_with 'nothing runs' run_commands other.md
  fails_with 'dead link' python3 -B tests/manual/links.py other.md
}

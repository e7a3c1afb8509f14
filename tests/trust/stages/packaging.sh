# shellcheck shell=bash disable=SC2154 # support/common.sh sets the variables
# Every way to install or to embed the library works.

needs g++ meson ninja-build cmake git xz-utils pkg-config libboost-dev libcli11-dev libssl-dev
needs python3 python3-venv python3-dev

# From git, as a user would, into a fresh environment. pip builds a wheel on the way.
with_pip() {
  "$(python_with ensurepip)" -m venv "$out/environment"
  (ulimit -v $((2 * 1024 * 1024)) && "$out/environment/bin/pip" install --quiet "git+file://$PWD")
  (cd "$out" && environment/bin/python -c 'import sidh; assert sidh.parameters("p434").curve.is_supersingular()')
}

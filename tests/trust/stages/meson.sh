# shellcheck shell=bash disable=SC2154 # support/common.sh sets the variables
# The oldest Meson that the project claims and the newest both build it, with Boost as headers only.

needs g++ python3 python3-venv "${generator_packages[@]}" libssl-dev catch2

# with_meson oldest|newest [TEST]
# The list shows that Boost was found, since without it there is no generator, tool or test suite.
with_meson() {
  local requirement=meson
  [[ $1 == newest ]] || requirement+="==$(sed -n "s/^  meson_version: '>= \(.*\)',$/\1/p" meson.build)"
  "$(python_with ensurepip)" -m venv "$out/python"
  "$out/python/bin/pip" install --quiet "$requirement"
  # Another package may have brought one of Boost's libraries, so Meson is shown the headers alone.
  mkdir -p "$out/boost/include" "$out/boost/lib"
  ln -s /usr/include/boost "$out/boost/include"
  export PATH=$out/python/bin:$PATH SIDH_BUILD_DIR=$out/build BOOST_ROOT=$out/boost
  meson --version
  ./run test --list >"$out/tests"
  for test in keys batch codegen; do grep -w "$test" "$out/tests"; done
  ./run test "${2:-exchange}"
}

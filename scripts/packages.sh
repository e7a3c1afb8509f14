# shellcheck shell=bash
# Source this file for require_packages, which takes the names of Debian packages.

has_command() { command -v "$1" >/dev/null; }

has_header() { "${CXX:-c++}" -E -x c++ - <<<"#if !__has_include(<$1>)
#error
#endif" >/dev/null 2>&1; }

# Prints a Python that has the module. Debian's modules belong to /usr/bin/python3, which need not
# be the first on the path.
python_with() {
  local python
  for python in python3 /usr/bin/python3; do
    if "$python" -c "import $1" 2>/dev/null; then
      echo "$python"
      return
    fi
  done
  return 1
}

# Looks for what a package provides, so that a copy from another source counts too.
has_package() {
  case $1 in
    g++) has_command "${CXX:-c++}" || has_header version ;;
    ninja-build) has_command ninja ;;
    xz-utils) has_command xz ;;
    catch2) has_header catch2/catch.hpp || has_header catch2/catch_test_macros.hpp ;;
    libboost-dev) has_header boost/multiprecision/cpp_int.hpp ;;
    libcli11-dev) has_header CLI/CLI.hpp ;;
    libssl-dev) has_header openssl/provider.h ;; # new in OpenSSL 3
    libbenchmark-dev) has_header benchmark/benchmark.h ;;
    python3-venv) python_with ensurepip >/dev/null ;; # Debian has the venv module without it
    python3-dev) [[ -f $("$(python_with ensurepip)" -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h ]] 2>/dev/null ;;
    pari-gp) has_command gp ;;
    python3-*) python_with "${1#python3-}" >/dev/null ;;
    *) has_command "$1" || [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null) == installed ]] ;;
  esac
}

# Installs whichever of the packages are missing, or says what is needed and fails.
require_packages() {
  local package missing=() as_root=(env)
  for package; do
    [[ " ${missing[*]} " == *" $package "* ]] || has_package "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  ((EUID == 0)) || as_root=(sudo env)
  if ! has_command apt-get || ! has_command "${as_root[0]}"; then
    echo "Install these packages, or what your system has in their place: ${missing[*]}"
    return 1
  fi
  echo "Installing with apt: ${missing[*]}"
  # One unreachable source fails the update, though the others may have all that is needed.
  "${as_root[@]}" apt-get -qq update </dev/null || true
  "${as_root[@]}" DEBIAN_FRONTEND=noninteractive \
    apt-get -qq -o DPkg::Lock::Timeout=300 install --no-install-recommends "${missing[@]}" </dev/null
} >&2

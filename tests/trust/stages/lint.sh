# shellcheck shell=bash disable=SC2154 # support/common.sh sets the variables
# Formatting, and the linters for shell and Python. C++ has the stage `tidy`.

needs clang-format-19 shellcheck python3 python3-venv

# The command that a generated header records stays on one line.
formatting() {
  files '*.cpp' '*.hpp' '*.h' | grep -v '^include/sidh/params/' | xargs clang-format-19 --dry-run --Werror
}

shell_scripts() {
  { files '*.sh' && files '*' | xargs grep -lE '^#!.*\b(ba)?sh$'; } |
    xargs shellcheck --external-sources run .ci/run
}

python_scripts() {
  local tools
  tools=$(python_tools)
  files '*.py' '*.pyi' '*.ipynb' | xargs "$tools/bin/ruff" check --no-cache
  files '*.py' '*.pyi' '*.ipynb' | xargs "$tools/bin/ruff" format --no-cache --check --line-length=110
  files '*.py' | grep -v '^tests/' | xargs "$tools/bin/mypy" --strict --cache-dir="$tools/cache"
}

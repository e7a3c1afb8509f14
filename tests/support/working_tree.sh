# shellcheck shell=bash

# copy_working_tree ROOT FOLDER
# The files of a checkout as they stand, committed or not, without those that git ignores.
copy_working_tree() {
  mkdir -p "$2"
  git -C "$1" ls-files -z --cached --others --exclude-standard |
    tar -C "$1" --null --ignore-failed-read -T - -c | tar -C "$2" -x
}

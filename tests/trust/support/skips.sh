# shellcheck shell=bash
# What did not run. A check says so in a line of its log that begins with "skipped: ".

# list_skips LOG...
# Prints each such line once, with the logs that have it.
list_skips() {
  { grep -sH '^skipped: ' "$@" || true; } | sort -u | awk '
    {
      at = index($0, ":skipped: ")
      depth = split(substr($0, 1, at - 1), path, "/")
      check = path[depth] == "log" ? path[depth - 2] "/" path[depth - 1] : "./run test"
      reason = substr($0, at + 1)
      checks[reason] = checks[reason] (checks[reason] == "" ? "" : ", ") check
    }
    END { for (reason in checks) print reason ", in " checks[reason] }' | sort
}

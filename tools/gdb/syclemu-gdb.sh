#!/usr/bin/env bash
# Starts the gdb on PATH with syclemu's support loaded.
set -euo pipefail

if [[ ${1:-} == --help ]]; then
  cat <<'HELP'
Usage: syclemu-gdb [GDB-OPTION...] PROGRAM
       syclemu-gdb [GDB-OPTION...] --args PROGRAM ARGUMENT...
Runs gdb with commands and printers for SYCL kernels. Build the program with -g and without -O.

  break FILE:LINE if $global_id(0) == 70   Also $local_id(D) and $group_id(D).
  info work-items                          List the group's items and where each waits.
  work-item N                              Show the stack and variables of a waiting item.
  print-group EXPRESSION                   Print an expression in each item of the group.
  set stop-on-report off                   Do not stop at the checks' reports.

Kernels run on one thread unless SYCLEMU_THREADS is set. `gdb --help` lists gdb's own options.
HELP
  exit
fi
if ! command -v gdb >/dev/null; then
  echo "syclemu-gdb: gdb must be on PATH" >&2
  exit 1
fi

prefix=$(dirname "$(dirname "$(readlink -f "$0")")")
exec gdb -iex "source $prefix/share/syclemu/gdb/load.py" "$@"

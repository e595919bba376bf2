#!/usr/bin/env bash
# What `bazel run --config=gdb` starts a program with.
# Usage: run_under.sh PROGRAM ARGUMENT...
set -euo pipefail

# Bazel runs a test in the background, with its output piped. Take the terminal for gdb.
if [[ -t 0 ]]; then
  exec >/dev/tty 2>&1
  (trap '' TTOU && gdb -nx -batch -ex 'python import os; os.tcsetpgrp(0, os.getpgrp())')
fi

# Debug information names our sources from the workspace, and others' from Bazel's output base.
exec gdb -iex "source $(dirname "$(readlink -f "$0")")/load.py" \
  --directory="$BUILD_WORKSPACE_DIRECTORY" --directory="${PWD%%/execroot/*}" --args "$@"

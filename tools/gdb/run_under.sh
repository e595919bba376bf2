#!/usr/bin/env bash
# What `bazel run --config=gdb` starts a program with.
# Usage: run_under.sh PROGRAM ARGUMENT...
set -euo pipefail

# Debug information names our sources from the workspace, and others' from Bazel's output base.
exec gdb -iex "source $(dirname "$(readlink -f "$0")")/load.py" \
  --directory="$BUILD_WORKSPACE_DIRECTORY" --directory="${PWD%%/execroot/*}" --args "$@"

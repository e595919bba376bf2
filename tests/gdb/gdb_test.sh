#!/usr/bin/env bash
# Types each script's commands into a real gdb, and checks what each command prints.
# In a script, `#> TEXT` is text that the command above must print, after that of the lines before,
# and `#!` says that the command prints no more. @NAME is the line of kernels.cc with that label.
# $CXX chooses a compiler for the library route, and $GDB the debugger.
# Usage: gdb_test.sh PREFIX SCRIPT...
set -euo pipefail

prefix=$(realpath "$1")
work=$TEST_TMPDIR
export XDG_CACHE_HOME=$work/cache SYCLEMU_CXX=${CXX:-}
mkdir "$work/bin"
ln -s "$(command -v "${GDB:-$TOOLS/gdb}")" "$work/bin/gdb"
cp tests/gdb/kernels.cc "$work"
(cd "$work" && "$prefix/bin/syclemu-c++" --no-pch -g kernels.cc -o kernels)

# A sed program that turns labels into locations, except where a source line is expected.
grep -no '@[a-z_]*$' "$work/kernels.cc" |
  sed -E 's|(.*):(.*)|/\\/\\//!s/\2\\b/kernels.cc:\1/|' >"$work/labels.sed"

check() {
  sed -f "$work/labels.sed" "$1" >"$work/script"
  # On standard input, a command that fails does not end the session.
  grep -v '^#\|^$' "$work/script" | sed 's/^/echo \\n<command>\\n\n/' |
    PATH=$work/bin:$PATH "$prefix/bin/syclemu-gdb" -q -nx -ex 'set confirm off' \
      -ex 'set prompt' -ex 'set width 0' "$work/kernels" >"$work/output" 2>&1
  awk -f tests/gdb/check_output.awk "$work/output" "$work/script" && return
  cat "$work/output"
  return 1
}

status=0
for script in "${@:2}"; do
  if check "$script"; then echo "ok   $script"; else echo "FAIL $script" && status=1; fi
done
exit $status

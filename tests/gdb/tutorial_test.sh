#!/usr/bin/env bash
# Runs the commands of docs/tutorial.md, and checks that each prints what the page shows.
# Usage: tutorial_test.sh PREFIX
set -euo pipefail

checkout=$PWD
PATH=$(realpath "$1")/bin:$(dirname "${GDB:-$TOOLS/gdb}"):$PATH
export XDG_CACHE_HOME=$TEST_TMPDIR/cache SYCLEMU_CXX=${CXX:-}
export CPATH=$GTEST/include LIBRARY_PATH=$GTEST/lib LD_LIBRARY_PATH=$GTEST/lib
unset XML_OUTPUT_FILE
cd "$TEST_TMPDIR"

block() { sed -n "/^\`\`\`$1/,/^\`\`\`\$/{/^\`\`\`/!p}" "$checkout/docs/tutorial.md"; }
block cpp >sum_test.cc
block console | sed '/^\.\.\.$/d; s/^\$ //; t; s/^/#> /' >script

grep -v '^#' script | while IFS= read -r command; do
  echo '<command>'
  bash -c "$command" </dev/null 2>&1 || true # One test is meant to fail.
done | tee output
awk -f "$checkout/tests/gdb/check_output.awk" output script

#!/usr/bin/env bash
# A report or an asynchronous error fails the test that caused it, by name, and no other.
# Usage: failure_test.sh LIBRARY_TEST
set -euo pipefail

output=$TEST_TMPDIR/output
if env -u XML_OUTPUT_FILE "$1" --gtest_filter='*/Planted.*' >"$output"; then
  echo "the planted faults went unnoticed"
  exit 1
fi
cat "$output"
grep -F '[  FAILED  ] On/Planted.Report/default' "$output"
grep -F 'error[divergent-barrier]' "$output"
grep -F '[  FAILED  ] On/Planted.AsynchronousError/default' "$output"
grep -F '[       OK ] On/Planted.Innocent/default' "$output"

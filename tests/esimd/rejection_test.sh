#!/usr/bin/env bash
# Each "// Error: TEXT" in SOURCE must be matched by a failed static_assert that says TEXT.
# Usage: rejection_test.sh PREFIX SOURCE
set -euo pipefail

if output=$("$1/bin/syclemu-c++" -fsyntax-only -ferror-limit=0 "$2" 2>&1); then
  echo "$2 compiled" >&2
  exit 1
fi
failures=$(grep 'error: static assertion failed' <<<"$output" || true)

mapfile -t expected < <(sed -n 's|.*// Error: ||p' "$2")
((${#expected[@]} > 0))
for text in "${expected[@]}"; do
  if [[ $failures != *"$text"* ]]; then
    printf 'No assertion says "%s" in:\n%s\n' "$text" "$output" >&2
    exit 1
  fi
done

#!/bin/bash
# Usage: disassembly_test.sh REGISTER ARCHIVE...
# Checks that an optimised simd<float, 32> kernel multiplies and adds only in whole REGISTERs
# (xmm, ymm or zmm), and that none of them goes through the stack.
set -euo pipefail

register=$1
shift
code=$(objdump --disassemble --no-show-raw-insn "$@")

fail() {
  printf '%s\n' "$1" "$2" >&2
  exit 1
}

for operation in mul add; do
  all=$(grep -E "\sv?${operation}[ps]s\s" <<<"$code") || fail "Nothing does this:" "$operation"
  if narrow=$(grep -Ev "${operation}ps\s.*%${register}[0-9]+\$" <<<"$all"); then
    fail "These are not full-width $register instructions:" "$narrow"
  fi
done

# From the first multiplication to the end of its loop.
loop=$(awk '/mulps/ { inside = 1 } inside && !done { print } inside && /\tj[a-z]+ / { done = 1 }' \
  <<<"$code")
if spills=$(grep -E '%[xyz]mm.*\(%r[sb]p\)' <<<"$loop"); then
  fail "Vectors go through the stack:" "$spills"
fi

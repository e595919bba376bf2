#!/bin/bash
# Usage: info_test.sh SYCLEMU_INFO
set -euo pipefail
info=$1
unset SYCLEMU_DEVICE ONEAPI_DEVICE_SELECTOR

# expect STATUS PATTERN COMMAND...
expect() {
  local status=0 output
  output=$("${@:3}" 2>&1) || status=$?
  if [[ $status != "$1" ]] || ! grep -qE "$2" <<<"$output"; then
    printf 'expected status %s and /%s/ from: %s\ngot %s and:\n%s\n' "$1" "$2" "${*:3}" "$status" "$output"
    exit 1
  fi
}

expect 0 '^\[emulator:0\] .*Max 1100' "$info"
expect 0 'local_memory_bytes +131072$' "$info"
expect 0 '^Usage' "$info" --help
expect 2 'unknown argument --jsn' "$info" --jsn
expect 1 'Did you mean dg2' env SYCLEMU_DEVICE=DG2 "$info"
expect 1 'Did you mean SYCLEMU_DEVICE' env SYCLEMU_DEVICES=dg2 "$info"
expect 1 'sizes of .* are 16, 32' env SYCLEMU_SUB_GROUP_SIZE=8 "$info"
expect 1 'selects no device' env 'ONEAPI_DEVICE_SELECTOR=*:cpu' "$info"
expect 0 '^\[emulator:1\] .*A770' env SYCLEMU_DEVICE=pvc,dg2 ONEAPI_DEVICE_SELECTOR=emulator:1 "$info"

# What it writes, it reads.
for devices in tgllp pvc,dg2,bmg,lnl,mtl,arl_h,ptl,cpu; do
  SYCLEMU_DEVICE=$devices "$info" --json >"$TEST_TMPDIR/a profile.json"
  diff <(SYCLEMU_DEVICE=$devices "$info") <(SYCLEMU_DEVICE="$TEST_TMPDIR/a profile.json" "$info")
done

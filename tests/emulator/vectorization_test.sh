#!/usr/bin/env bash
# Each loop over work-items in SOURCE adds whole vectors, with the compiler in CXX or else g++.
# Usage: vectorization_test.sh PREFIX SOURCE
set -euo pipefail

SYCLEMU_CXX=${CXX:-g++} "$1/bin/syclemu-c++" --no-pch -O2 -mavx2 -S "$2" -o - | awk '
  /^_Z.*(RunFlat|RunGrouped).*:/ { loop = $1; adds[loop] += 0 }
  /\.cfi_endproc/ { loop = "" }
  loop != "" && /v(paddb|addps).*ymm/ { ++adds[loop] }
  END {
    for (loop in adds) if (adds[loop] > 0) ++vectorized; else print "scalar: " loop
    exit vectorized != 5
  }'

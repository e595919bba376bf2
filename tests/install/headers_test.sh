#!/usr/bin/env bash
# Every public header, as installed, compiles without a warning. $CXX chooses the compiler.
# Usage: headers_test.sh PREFIX STANDARD
set -euo pipefail

root=$1/include/syclemu
public_roots=("$root"/*/include)
find -L "${public_roots[@]}" -name '*.hpp' -not -path '*/detail/*' -printf '#include <%P>\n' |
  sort >"$TEST_TMPDIR/all.cc"
grep -q '<sycl/sycl.hpp>' "$TEST_TMPDIR/all.cc"

# -I, since compilers keep quiet about system headers.
"${CXX:-g++}" -std="$2" -Wall -Wextra -Werror -fsyntax-only -I"$root" "${public_roots[@]/#/-I}" \
  -isystem "$root/third_party" -isystem "$GTEST_INCLUDE" "$TEST_TMPDIR/all.cc"

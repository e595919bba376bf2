#!/usr/bin/env bash
# A Catch2 test of a kernel passes, and gcov counts the kernel's lines.
set -euxo pipefail
source tests/consumers/unpack.sh

catch2=${TOOLS%/bin}
"$prefix/bin/syclemu-c++" --coverage -fprofile-update=atomic -isystem "$catch2/include" \
  -c "$sources/catch2_kernel.cc"
"$prefix/bin/syclemu-c++" --coverage catch2_kernel.o -L"$catch2/lib" -Wl,-rpath,"$catch2/lib" \
  -lCatch2Main -lCatch2 -lstdc++ -o catch2_kernel
./catch2_kernel | grep -F 'All tests passed'

gcov --stdout catch2_kernel.o >counts
grep -E '^ +32:.*// Every item' counts
grep -E '^ +#####:.*// No item' counts

#!/usr/bin/env bash
# Copies what syclemu-c++ needs of the pinned clang from its conda prefix, with the same layout.
# Usage: copy_toolchain.sh FROM TO
set -euo pipefail
from=$(realpath "$1")
to=$(realpath -m "$2")
cd "$from"

programs=(bin/{clang-22,llc-22,ld.lld,llvm-ar-22,llvm-cov-22,llvm-profdata-22,llvm-symbolizer-22})
mapfile -t libraries < <(env -u LD_LIBRARY_PATH ldd "${programs[@]}" |
  grep -F " => $from/" | awk '{ print "lib/" $1 }' | sort -u)
runtimes=(lib/clang/22/lib/linux/libclang_rt.{asan,builtins,fuzzer,lsan,profile,tsan,ubsan}*)

rm -rf "$to"
mkdir -p "$to"
cp -RL --parents "${programs[@]}" "${libraries[@]}" "${runtimes[@]}" lib/clang/22/{include,share} "$to"

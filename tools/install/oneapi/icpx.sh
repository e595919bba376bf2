#!/bin/sh
# syclemu-c++ as build systems expect to find DPC++: with its version text and its version macros.
here=$(dirname "$(realpath "$0")")
for argument; do
  if [ "$argument" = --version ]; then
    echo "Intel(R) oneAPI DPC++/C++ Compiler 2025.3.2 (emulated by syclemu, and not Intel's compiler)"
    echo "Target: x86_64-unknown-linux-gnu"
    echo "Thread model: posix"
    echo "InstalledDir: $here"
    exit
  fi
done
# A plain -D that mentions SYCL would give every source a device pass.
exec "$here/../../../../bin/syclemu-c++" -D__INTEL_LLVM_COMPILER=20250302 \
  -D__INTEL_CLANG_COMPILER=20250302 -Wp,-D__SYCL_COMPILER_VERSION=20260112 "$@"

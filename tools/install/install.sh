#!/usr/bin/env bash
# Copies the installation that Bazel laid out in TREE to PREFIX, and leaves other files there alone.
# Usage: install.sh TREE PREFIX
set -euo pipefail

if (($# != 2)) || [[ -z $2 || $2 == -* ]]; then
  echo "usage: tools/bazel run //:install -- PREFIX" >&2
  exit 2
fi
tree=$1
prefix=$2
# `bazel run` starts programs in their runfiles, not where the user stands.
[[ $prefix == /* ]] || prefix=${BUILD_WORKING_DIRECTORY:-$PWD}/$prefix

# In TREE this is a file that says where the pinned clang is. An installation gets its own copy.
toolchain=libexec/syclemu/toolchain
"$tree/libexec/syclemu/copy_toolchain.sh" "$(<"$tree/$toolchain")" "$prefix/$toolchain"

find -L "$tree" -type f -printf '%P\0' | while IFS= read -r -d '' file; do
  case $file in
    bin/* | */bin/* | libexec/* | */vectorizer | *.so | *.so.*) mode=755 ;;
    *) mode=644 ;;
  esac
  [[ $file == "$toolchain" ]] || install -D --mode=$mode "$tree/$file" "$prefix/$file"
done

ln -sf libtbb.so.12 "$prefix/lib/syclemu/libtbb.so"
# CMake looks for these names where the compiler has another name, such as icpx.
for tool in ar ranlib; do ln -sf "syclemu-llvm-$tool" "$prefix/bin/llvm-$tool-22.1"; done

# Spares the first compilations their wait for a precompiled header, unless this is for a package.
if [[ -v BUILD_WORKING_DIRECTORY ]]; then
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  for header in sycl/sycl.hpp sycl/ext/intel/esimd.hpp; do
    echo "#include <$header>" >>"$work/empty.cc"
    "$prefix/bin/syclemu-c++" -fsyntax-only "$work/empty.cc" ||
      echo "warning: syclemu-c++ could not compile <$header>" >&2
  done
fi
echo "Installed syclemu in $prefix"

#!/usr/bin/env bash
# A CMake project builds with find_package(syclemu), and with syclemu-c++ as its compiler.
set -euxo pipefail
source tests/consumers/unpack.sh

build_and_run() {
  "$TOOLS/cmake" -G Ninja -DCMAKE_MAKE_PROGRAM="$TOOLS/ninja" -S "$sources" -B "$@"
  "$TOOLS/cmake" --build "$1"
  "$1/sub_groups"
  "$1/open_mp"
  # The dependency files name only what still exists.
  [[ $("$TOOLS/cmake" --build "$1") == *"no work to do"* ]]
}

# Outside a checkout, clang-tidy knows the headers from the compiler's own list of options.
cp "$sources/sub_groups.cc" .
"$prefix/bin/syclemu-c++" --tool-flags >compile_flags.txt
"$CLANG_TIDY" --checks='-*,bugprone-use-after-move' sub_groups.cc

build_and_run package -DUSE_PACKAGE=ON -DCMAKE_PREFIX_PATH="$prefix"

# The compiler under the name that a project insists on, and the device pass.
ln -s "$prefix/bin/syclemu-c++" icpx
build_and_run linked -DUSE_PACKAGE=ON -DCMAKE_PREFIX_PATH="$prefix" \
  -DCMAKE_CXX_COMPILER="$PWD/icpx" -DSYCL_OPTIONS=LEVEL_ZERO
readelf -SW linked/sub_groups | grep -w syclemu_spirv

build_and_run compiler -DCMAKE_CXX_COMPILER="$prefix/bin/syclemu-c++" -DCMAKE_CXX_FLAGS=--no-pch

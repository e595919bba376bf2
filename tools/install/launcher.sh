#!/bin/sh
# syclemu-c++ as a launcher of a compiler or a linker, for CMake.
# Usage: launcher COMPILER ARGUMENT...
compiler=$1
shift
exec "$(dirname "$0")/../../bin/syclemu-c++" --system-compiler="$compiler" "$@"

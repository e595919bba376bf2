#!/bin/sh
# syclemu-c++ as a compiler launcher, for CMake.
# Usage: launcher COMPILER ARGUMENT...
export SYCLEMU_CXX="$1"
shift
exec "$(dirname "$0")/../../bin/syclemu-c++" "$@"

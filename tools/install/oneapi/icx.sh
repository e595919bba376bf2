#!/bin/sh
# As icpx, but a .c file is C.
exec "$(dirname "$(realpath "$0")")/icpx" --c-is-c "$@"

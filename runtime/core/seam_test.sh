#!/usr/bin/env bash
# The runtime's objects need no symbol of a backend's. Visibility alone cannot ensure that, since the
# public headers declare what the emulator defines for kernels.
# Usage: seam_test.sh ARCHIVE...
set -euo pipefail

needed=$(nm --demangle --undefined-only "$@")
grep -q 'syclemu::backend::' <<<"$needed"
! grep -E ' U syclemu::(intrinsics|emulator|level_zero)::' <<<"$needed"

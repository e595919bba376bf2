# shellcheck shell=bash
# Sourced by the tests of an installation. Unpacks $PACKAGE where the path has a space, sets $prefix
# and $sources, and moves to an empty folder.

sources=$PWD/tests/consumers
mkdir "$TEST_TMPDIR/some where" "$TEST_TMPDIR/work"
tar -xzf "$PACKAGE" -C "$TEST_TMPDIR/some where"
prefix="$TEST_TMPDIR/some where/syclemu"
cd "$TEST_TMPDIR/work" || exit
export prefix sources XDG_CACHE_HOME=$TEST_TMPDIR/cache
unset LD_LIBRARY_PATH

#!/usr/bin/env bash
# The README's commands succeed with an installation. Left out are those that need a GPU, and those
# that run Bazel, whose targets .ci/run covers.
set -euxo pipefail
readme=$PWD/README.md
source tests/consumers/unpack.sh

cp "$sources/sub_groups.cc" my_test.cpp
# shellcheck disable=SC2016 # The backquotes are Markdown's.
sed -n '/^```sh/,/^```$/p' "$readme" | grep -Ev '^(```|tools/bazel)|=level_zero:' >commands
PATH=$prefix/bin:$TOOLS:$PATH bash -eux commands </dev/null | tee output
grep -F Max output
grep -F Arc output
grep -F '(gdb)' output

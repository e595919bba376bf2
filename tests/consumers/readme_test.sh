#!/usr/bin/env bash
# The commands of the README and of the pages on settings succeed with an installation. Those for a
# GPU run on the emulator. Left out are those that run Bazel, whose targets .ci/run covers.
set -euxo pipefail
pages=("$PWD"/{README,docs/checks,docs/settings,docs/tracing}.md)
source tests/consumers/unpack.sh

cp "$sources/sub_groups.cc" my_test.cpp
# shellcheck disable=SC2016 # The backquotes are Markdown's.
sed -n '/^```sh/,/^```$/p' "${pages[@]}" | grep -Ev '^(```|tools/bazel)' |
  sed 's/=level_zero:/=emulator:/' >commands
PATH=$prefix/bin:$TOOLS:$PATH bash -eux commands </dev/null | tee output
grep -F Max output
grep -F Arc output
grep -F '(gdb)' output
grep -F traceEvents run.json

#!/usr/bin/env bash
# Another workspace uses syclemu through local_repository, git_repository and MODULE.bazel.
set -euo pipefail

checkout=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
work=$(mktemp -d)
bazel() {
  "$checkout/tools/bazel" --nohome_rc --output_base="$work/output" \
    --host_jvm_args=-XX:TieredStopAtLevel=1 "$@"
}
trap 'bazel shutdown; chmod -R u+w "$work"; rm -rf "$work"' EXIT

# A repository of the files as they are now, committed or not.
mkdir "$work/syclemu" "$work/consumer"
cd "$checkout"
git ls-files -zco --exclude-standard | tar -c --null --ignore-failed-read -T - |
  tar -x -C "$work/syclemu"
cd "$work/syclemu"
git init -q --initial-branch=main
git add -A
git -c user.name=test -c user.email= commit -qm snapshot

cd "$work/consumer"
cp "$checkout"/tests/consumers/*.{cc,h} .
cp "$checkout/tests/consumers/consumer.BUILD" BUILD.bazel
# Unoptimised, the library takes half as long to build.
echo 'build --per_file_copt=.*@-O0 --host_per_file_copt=.*@-O0 --test_output=errors' >.bazelrc
# This is the mode of --config=gdb below, which would otherwise build the library again.
echo 'build --compilation_mode=dbg' >>.bazelrc
echo 'common --repository_disable_download' >>.bazelrc

test_workspace() {
  cat >WORKSPACE <<WORKSPACE
$1
load("@syclemu//third_party:repositories.bzl", "syclemu_repositories")
syclemu_repositories()
# Only so that this test needs no downloads.
load("@syclemu//third_party:builtin_rules.bzl", "builtin_rule_repositories")
builtin_rule_repositories()
WORKSPACE
  bazel test --noenable_bzlmod --nocache_test_results //...
}

test_workspace "local_repository(name = 'syclemu', path = '$work/syclemu')"
ls bazel-bin/external/syclemu/tools/precompiled_headers/c++17--check/sycl.hpp.gch
grep -F Arc bazel-testlogs/sub_groups_dg2/test.log
grep -F Max bazel-testlogs/sub_groups_pvc/test.log

# --config=gdb, as docs/integration.md defines it, stops in a kernel and finds its source.
grep '^run:gdb' "$checkout/docs/integration.md" >>.bazelrc
line=$(grep -n 'sizes\[0\] =.*get_sub_group' sub_groups.cc | cut -d: -f1)
# shellcheck disable=SC2016 # This is gdb's function.
printf '%s\n' "break sub_groups.cc:$line"' if $global_id(0) == 9' run 'print $global_id(0) * 11' |
  bazel run --noenable_bzlmod --config=gdb //:sub_groups_pvc | tee "$work/log"
grep -E "^$line\s.*get_sub_group" "$work/log"
grep -F '= 99' "$work/log"

test_workspace "load('@bazel_tools//tools/build_defs/repo:git.bzl', 'git_repository')
git_repository(name = 'syclemu', remote = 'file://$work/syclemu', branch = 'main')"

# The selector reaches the test: it finds no emulated GPU among these.
if bazel test --noenable_bzlmod --test_env=ONEAPI_DEVICE_SELECTOR='*:cpu' //:sub_groups_pvc \
  >"$work/log" 2>&1; then
  echo "ONEAPI_DEVICE_SELECTOR had no effect"
  exit 1
fi
grep -F sycl::exception "$work/log"

bazel test --noenable_bzlmod --@syclemu//tools:library_route //...

rm WORKSPACE
cat >MODULE.bazel <<MODULE
bazel_dep(name = "syclemu")
local_path_override(module_name = "syclemu", path = "$work/syclemu")
MODULE
echo 'common --noenable_workspace --lockfile_mode=off' >>.bazelrc

# In place of the registry: the modules that Bazel itself depends on, empty but for what it loads.
for module in apple_support buildozer platforms protobuf rules_{cc,java,license,proto,python} zlib; do
  mkdir -p "$work/modules/$module"
  echo "module(name = '$module')" >"$work/modules/$module/MODULE.bazel"
  echo "common --override_module=$module=$work/modules/$module" >>.bazelrc
done
for module in platforms rules_cc rules_python; do
  cp -RL --no-clobber "$work/output/external/$module/." "$work/modules/$module"
done
echo 'use_repo(use_extension("//host:extension.bzl", "host_platform"), "host_platform")' \
  >>"$work/modules/platforms/MODULE.bazel"
# Under this name everything would be built again, so the build is only planned.
bazel build --nobuild //...

#!/usr/bin/env bash
# Runs a command with the Level Zero test driver under the real loader and its validation layer.
# Then spirv-val checks every module that was built, and Intel's GPU compiler compiles it for pvc,
# dg2 and tgllp. A large module gets only pvc, unless TEST_DRIVER_ALL_GPUS is set.
# Usage: with_test_driver [--also-on-emulator] COMMAND [ARGUMENT...]
set -euo pipefail

runfiles=$(realpath -s "${TEST_SRCDIR:-$0.runfiles}")
loader=$(realpath "$runfiles/syclemu_level_zero/lib/libze_loader.so.1")
prefix=${loader%/lib/*}
cd "${BUILD_WORKING_DIRECTORY:-.}"

fail() {
  echo "with_test_driver: $1" >&2
  exit 1
}

# Prints the GPUs to compile the file `linked` for. The older two have no fp64, and take twice as
# long each.
gpus() {
  echo pvc
  [[ $("$prefix/bin/spirv-dis" linked) != *'OpCapability Float64'* ]] || return 0
  if [[ -n ${TEST_DRIVER_ALL_GPUS:-} ]] || (($(stat -c %s linked) <= 128 * 1024)); then
    echo dg2 tgllp
  fi
}

check_module() (
  cd "$1"
  for part in *.spv; do "$prefix/bin/spirv-val" "$part" || exit; done
  "$prefix/bin/spirv-link" ./*.spv -o linked || exit
  for gpu in $(gpus); do
    echo "For $gpu:"
    ocloc compile -spirv_input -file linked -device "$gpu" -options "$(<options)" || exit
  done
)

selectors=(level_zero:gpu)
if [[ ${1:-} == --also-on-emulator ]]; then
  selectors=('emulator:*' level_zero:gpu)
  shift
fi
(($# > 0)) || fail "usage: $0 [--also-on-emulator] COMMAND [ARGUMENT...]"
command -v ocloc >/dev/null || fail "ocloc is missing: install Debian's intel-opencl-icd"

modules=$(mktemp -d)
trap 'rm -rf "$modules"' EXIT

# The loader needs its prefix's libstdc++.
for selector in "${selectors[@]}"; do
  echo "with_test_driver: ONEAPI_DEVICE_SELECTOR=$selector" >&2
  LD_LIBRARY_PATH=$prefix/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} \
    OCL_ICD_VENDORS=$prefix/etc/OpenCL/vendors \
    ZE_ENABLE_ALT_DRIVERS=$runfiles/syclemu/tests/level_zero/driver/libtest_driver.so \
    ZE_ENABLE_VALIDATION_LAYER=1 \
    ZE_ENABLE_PARAMETER_VALIDATION=1 \
    ZE_TEST_DRIVER_MODULES=$modules \
    ONEAPI_DEVICE_SELECTOR=$selector \
    "$@"
done

shopt -s nullglob
folders=("$modules"/*)
for folder in "${folders[@]}"; do
  if ! log=$(check_module "$folder" 2>&1); then
    kept=$(mktemp -d -p "${TEST_UNDECLARED_OUTPUTS_DIR:-${TMPDIR:-/tmp}}")
    cp "$folder"/*.spv "$kept"
    fail "spirv-val or ocloc rejects the module in $kept:"$'\n'"$log"
  fi
done
echo "with_test_driver: ${#folders[@]} module(s) passed spirv-val and ocloc" >&2

# shellcheck shell=bash
# Source this in bash or zsh to let syclemu stand in for oneAPI, until the shell ends.

if [ -z "${BASH_VERSION:-}${ZSH_VERSION:-}" ]; then
  echo "syclemu: setvars.sh needs bash or zsh, which can tell where a sourced file is" >&2
  return 1
fi
if [ -n "${BASH_VERSION:-}" ] && [ "${BASH_SOURCE[0]}" = "$0" ]; then
  echo "syclemu: this script changes the shell that reads it, so use: source $0" >&2
  exit 2
fi

# Puts a folder at the front of a search path. Usage: _syclemu_prepend VARIABLE FOLDER
_syclemu_prepend() {
  local old
  eval "old=\${$1:-}"
  case $old in
    "$2" | "$2":*) export "$1=$old" ;;
    *) export "$1=$2${old:+:$old}" ;;
  esac
}

ONEAPI_ROOT=$(dirname "$(realpath "${BASH_SOURCE[0]:-$0}")")
export ONEAPI_ROOT CMPLR_ROOT=$ONEAPI_ROOT MKLROOT=$ONEAPI_ROOT SETVARS_COMPLETED=1
export SYCLEMU_BACKEND=${SYCLEMU_BACKEND:-level_zero}
_syclemu_prepend PATH "$ONEAPI_ROOT/bin"
_syclemu_prepend CMAKE_PREFIX_PATH "$ONEAPI_ROOT"
_syclemu_prepend LIBRARY_PATH "$ONEAPI_ROOT/lib"
unset -f _syclemu_prepend

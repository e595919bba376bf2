#!/usr/bin/env bash
# Runs the passes that an IR file names, and checks their output against the file's CHECK lines.
# A pass may fail: its errors are part of the output.
# Usage: run_test.sh OPT FILECHECK PLUGIN FILE.ll
set -eu
opt=$1 filecheck=$2 plugin=$3 ir=$4
passes=$(sed -n 's/^; PASSES: //p' "$ir")
"$opt" -load-pass-plugin="./$plugin" -passes="$passes" -S "$ir" 2>&1 |
  "$filecheck" --implicit-check-not='Stack dump' --implicit-check-not='Broken module' "$ir"

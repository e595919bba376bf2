#!/usr/bin/env python3
"""Runs random kernels on fibers and in the vector form, and compares what they wrote."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import random_kernels

KERNELS_IN_PROGRAM = 20


def run(program: Path, **settings: str) -> tuple[list[str], str]:
    """Gives the lines that the program prints, and its messages."""
    environment = {**os.environ, **settings, "XDG_CACHE_HOME": str(program.parent)}
    done = subprocess.run([program], env=environment, capture_output=True, text=True, check=False)
    status = f"exit status {done.returncode}\n" if done.returncode != 0 else ""
    return done.stdout.splitlines(), done.stderr + status


def compare(compiler: str, seeds: range, level: str, instructions: str) -> list[str]:
    """Gives a line for each difference. A kernel that stays on fibers counts as one."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "kernels.cc")
        program = Path(folder, "kernels")
        source.write_text(random_kernels.program(seeds), encoding="utf-8")
        headers = Path(__file__).parent
        subprocess.run([compiler, level, "-w", "-I", headers, source, "-o", program], check=True)
        expected, messages = run(program, SYCLEMU_EXECUTOR="fibers")
        actual, notes = run(program, SYCLEMU_EXECUTOR="vector", SYCLEMU_INSTRUCTIONS=instructions)
    faults = [
        f"kernel {seed} differs"
        for i, seed in enumerate(seeds[: len(actual) + 1])
        if i == len(actual) or expected[i : i + 1] != [actual[i]]
    ]
    return [f"{level} {instructions}: {line}" for line in faults + (messages + notes).splitlines()]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler", help="syclemu-c++")
    parser.add_argument("--first", type=int, default=0, help="the first kernel's seed")
    parser.add_argument("--count", type=int, default=4 * KERNELS_IN_PROGRAM)
    parser.add_argument("--show", action="store_true", help="only print the kernels")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.count)
    if options.show:
        print(random_kernels.program(seeds))
        return 0
    faults = 0
    for start in range(0, len(seeds), KERNELS_IN_PROGRAM):
        part = seeds[start : start + KERNELS_IN_PROGRAM]
        turn = part[0] // KERNELS_IN_PROGRAM
        level = "-O2" if turn % 4 == 3 else "-O0"
        for fault in compare(options.compiler, part, level, "avx2" if turn % 3 == 1 else "native"):
            print(fault, flush=True)
            faults += 1
    print(f"{len(seeds)} kernels, {faults} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Builds the same SYCL programs with two compiler commands, and prints ratios from one run."""

import argparse
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
Figures = dict[str, float]


@dataclass
class Finished:
    output: str
    milliseconds: float


def run(command: list[str]) -> Finished:
    start = time.perf_counter()
    process = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    milliseconds = (time.perf_counter() - start) * 1000
    if process.returncode != 0:
        sys.exit(f"{process.stdout}failed: {shlex.join(command)}")
    return Finished(process.stdout, milliseconds)


def edit_loop(compiler: list[str], source: Path, program: Path) -> Figures:
    compiled = run([*compiler, "-O0", "-g", str(source), "-o", str(program)])
    ran = run([str(program)])
    return {
        "compile_and_run": compiled.milliseconds + ran.milliseconds,
        "start_to_exit": ran.milliseconds,
    }


def workloads(program: Path) -> Figures:
    rows = (line.split() for line in run([str(program)]).output.splitlines())
    return {row[0]: float(row[1]) for row in rows}


def keep_least(best: Figures, figures: Figures) -> None:
    for name, value in figures.items():
        best[name] = min(value, best.get(name, value))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", help="the peer's compiler command, such as 'icpx -fsycl'")
    parser.add_argument("--ours", default="syclemu-c++", help="our compiler command")
    parser.add_argument("--flags", default="-O3 -march=native", help="for the workloads")
    parser.add_argument("--small", type=Path, default=HERE / "small_test.cc", metavar="SOURCE")
    parser.add_argument(
        "--workloads",
        type=Path,
        nargs="+",
        default=sorted(HERE.glob("workloads/*.cc")),
        metavar="SOURCE",
        help="programs that print lines of NAME MILLISECONDS",
    )
    parser.add_argument("--rounds", type=int, default=3, help="the best round counts")
    arguments = parser.parse_args()

    compilers = [shlex.split(arguments.ours), shlex.split(arguments.peer)]
    best: list[Figures] = [{}, {}]
    with tempfile.TemporaryDirectory() as folder:
        programs: list[list[Path]] = [[], []]
        for side, compiler in enumerate(compilers):
            for number, source in enumerate(arguments.workloads):
                program = Path(folder, f"{side}-{number}")
                run([*compiler, *shlex.split(arguments.flags), str(source), "-o", str(program)])
                programs[side].append(program)
        for _ in range(arguments.rounds):
            for side, compiler in enumerate(compilers):
                keep_least(best[side], edit_loop(compiler, arguments.small, Path(folder, "small")))
                for program in programs[side]:
                    keep_least(best[side], workloads(program))

    print(f"{'milliseconds':24}{'syclemu':>10}{'peer':>10}{'peer / syclemu':>16}")
    for name, ours in best[0].items():
        print(f"{name:24}{ours:10.2f}{best[1][name]:10.2f}{best[1][name] / ours:16.2f}")


if __name__ == "__main__":
    main()

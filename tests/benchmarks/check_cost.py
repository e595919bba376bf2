#!/usr/bin/env python3
"""Measures what the checks cost, in CPU time on one thread and in memory."""

import argparse
import os
import resource
import shlex
import statistics
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
BASELINE = "-DSYCLEMU_BENCHMARK_BASELINE"
# The library's files that read kAlwaysOnChecks.
BASELINE_FILES = "emulator/memory.cc,emulator/poisoning.cc,emulator/executor/fibers/work_group.cc"
# Global and local sizes.
LAUNCHES = {"tree_sum": ("65536 1 1", "256 1 1"), "tiled_gemm": ("64 64 1", "16 16 1")}


def run(command: list[str]) -> str:
    return subprocess.check_output(command, text=True)


def install(prefix: Path, *options: str) -> None:
    run([str(HERE.parents[1] / "tools/bazel"), "run", *options, "//:install", "--", str(prefix)])


def build(prefix: Path, name: str, *flags: str) -> Path:
    source = HERE / "check_cost.cc"
    run([str(prefix / "bin/syclemu-c++"), "--no-pch", *flags, str(source), f"-o{prefix / name}"])
    return prefix / name


def measure(program: Path, workload: str, size: int) -> tuple[float, float]:
    """Gives milliseconds and peak MiB."""
    _, milliseconds, kib = run([str(program), workload, str(size)]).split()
    return float(milliseconds), int(kib) / 1024


def print_always_on(normal: Path, baseline: Path, rounds: int) -> None:
    times: dict[str, list[float]] = {}  # Of the two programs in turn.
    for program in [normal, baseline] * rounds:
        for name, time, _ in map(str.split, run([str(program)]).splitlines()):
            times.setdefault(name, []).append(float(time))
    print(f"{'milliseconds':20}{'always on':>12}{'baseline':>12}{'ratio':>8}")
    for name, each in times.items():
        ours, theirs = statistics.median(each[::2]), statistics.median(each[1::2])
        print(f"{name:20}{ours:12.4f}{theirs:12.4f}{ours / theirs:8.2f}")


def print_memory(normal: Path, checked: Path) -> None:
    print(f"\n{'tree_sum, peak MiB':20}{'plain':>12}{'--check':>12}")
    for size in (1 << 21, 1 << 22, 1 << 23):
        peaks = [measure(program, "tree_sum", size)[1] for program in (normal, checked)]
        print(f"{size:<20}{peaks[0]:12.1f}{peaks[1]:12.1f}")


def oclgrind_milliseconds(command: str, kernel: str, *sizes: str) -> float:
    buffers = ["<size=262144 int fill=1>", "<size=16384 int fill=0>"]
    with tempfile.NamedTemporaryFile("w") as launch:
        print(HERE / "check_cost.cl", kernel, *sizes, *buffers, sep="\n", file=launch, flush=True)
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        run([*shlex.split(command), "--data-races", "--num-threads", "1", launch.name])
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) * 1000


def print_oclgrind(command: str, checked: Path) -> None:
    print(f"\n{'milliseconds':20}{'--check':>12}{'Oclgrind':>12}{'ratio':>8}")
    for name, (whole, group) in LAUNCHES.items():
        ours = min(measure(checked, name, 65536)[0] for _ in range(3))
        # A launch of one group stands for the time that it takes to start and to compile.
        total, start = (
            min(oclgrind_milliseconds(command, name, size, group) for _ in range(3))
            for size in (whole, group)
        )
        print(f"{name:20}{ours:12.1f}{total - start:12.1f}{(total - start) / ours:8.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for two installations and their programs")
    parser.add_argument("--oclgrind", metavar="COMMAND", help="such as oclgrind-kernel")
    parser.add_argument("--rounds", type=int, default=25, help="the median counts")
    arguments = parser.parse_args()

    os.environ["SYCLEMU_THREADS"] = "1"
    # Whether free gives pages back, which must then fault in again, depends on luck otherwise.
    os.environ |= {"MALLOC_TRIM_THRESHOLD_": str(1 << 30), "MALLOC_MMAP_THRESHOLD_": str(1 << 22)}
    normal, baseline = (arguments.folder.resolve() / name for name in ("normal", "baseline"))
    install(baseline, f"--per_file_copt={BASELINE_FILES}@{BASELINE}")
    install(normal)
    flags = ["-O2", "-march=native"]
    plain = build(normal, "plain", *flags)
    print_always_on(plain, build(baseline, "plain", *flags, BASELINE), arguments.rounds)
    checked = build(normal, "checked", *flags, "--check")
    print_memory(plain, checked)
    if arguments.oclgrind:
        print_oclgrind(arguments.oclgrind, checked)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Builds the same SYCL programs with two compiler commands, and prints ratios from one run."""

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
Figures = dict[str, float]


@dataclass
class Side:
    """One implementation, and the best figures that it has given."""

    compiler: list[str]
    environment: dict[str, str]
    folder: Path
    programs: list[Path] = field(default_factory=list)
    best: Figures = field(default_factory=dict)

    @staticmethod
    def parse(command: str, folder: Path) -> "Side":
        """Settings before the command, as in a shell, apply to its programs too."""
        words = shlex.split(command)
        environment = dict(os.environ)
        while "=" in words[0]:
            name, value = words.pop(0).split("=", 1)
            environment[name] = value
        folder.mkdir()
        return Side(words, environment, folder)

    def run(self, *command: str | Path) -> tuple[str, float]:
        """Gives the output and the milliseconds."""
        start = time.perf_counter()
        output = subprocess.check_output(command, env=self.environment, text=True)
        return output, (time.perf_counter() - start) * 1000

    def keep(self, name: str, value: float) -> None:
        self.best[name] = min(value, self.best.get(name, value))

    def build(self, source: Path, flags: list[str]) -> tuple[Path, float]:
        program = self.folder / f"{len(self.programs)}-{source.stem}"
        return program, self.run(*self.compiler, *flags, source, "-o", program)[1]

    def time_edit_loop(self, source: Path) -> None:
        program, compiling = self.build(source, ["-O0", "-g"])
        running = min(self.run(program)[1] for _ in range(3))
        self.keep("compile_and_run", compiling + running)
        self.keep("start_to_exit", running)
        self.run("time", "--format=%M", f"--output={self.folder}/peak", program)
        self.keep("peak_memory_mib", int((self.folder / "peak").read_text()) / 1024)

    def time_esimd_loop(self, source: Path, *, runs: bool) -> None:
        program, compiling = self.build(source, ["-O0", "-g"])
        self.keep("esimd_compile_and_run", compiling + (self.run(program)[1] if runs else 0))

    def time_workloads(self, selection: str) -> None:
        for program in self.programs:
            for line in self.run(program, selection)[0].splitlines():
                name, milliseconds = line.split()
                self.keep(name, float(milliseconds))


def print_ratios(ours: Figures, peer: Figures) -> None:
    print(f"{'milliseconds':28}{'syclemu':>10}{'peer':>10}{'peer / syclemu':>16}")
    kinds: dict[str, list[float]] = {"submit": [], "flat": [], "group": [], "math": []}
    for name in sorted(ours):
        ratio = peer[name] / ours[name]
        kinds.get(name.split("_")[0], []).append(ratio)
        print(f"{name:28}{ours[name]:10.3f}{peer[name]:10.3f}{ratio:16.3g}")
    for kind, ratios in kinds.items():
        if ratios:
            print(f"{'geometric mean of ' + kind:48}{statistics.geometric_mean(ratios):16.3g}")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", help="the peer's compiler command, such as 'icpx -fsycl'")
    parser.add_argument("--ours", default="syclemu-c++", help="our compiler command")
    parser.add_argument("--flags", default="-O3 -march=native", help="for the workloads")
    parser.add_argument("--small", type=Path, default=HERE / "small_test.cc", metavar="SOURCE")
    parser.add_argument("--esimd", action="store_true", help="the peer can compile ESIMD")
    parser.add_argument(
        "--workloads",
        type=Path,
        nargs="*",
        default=sorted(HERE.glob("workloads/*.cc")),
        metavar="SOURCE",
        help="programs that print lines of NAME MILLISECONDS",
    )
    parser.add_argument("--only", default="", metavar="TEXT", help="workloads whose names have it")
    parser.add_argument("--rounds", type=int, default=3, help="the best round counts")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory() as folder:
        ours = Side.parse(arguments.ours, Path(folder, "ours"))
        peer = Side.parse(arguments.peer, Path(folder, "peer"))
        for side in (ours, peer):
            for source in arguments.workloads:
                side.programs.append(side.build(source, shlex.split(arguments.flags))[0])
        for _ in range(arguments.rounds):
            for side in (ours, peer):
                if not arguments.only:
                    side.time_edit_loop(arguments.small)
                if arguments.esimd:
                    side.time_esimd_loop(HERE / "small_esimd_test.cc", runs=side is ours)
                side.time_workloads(arguments.only)
    print_ratios(ours.best, peer.best)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as failure:
        sys.exit(f"{failure.output}failed: {shlex.join(map(str, failure.cmd))}")
    except FileNotFoundError as missing:
        sys.exit(f"cannot run {missing.filename}")

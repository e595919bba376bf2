"""Each planted bug gets the right kind and line, and its corrected twin is silent. See planted.h.

Usage: planted_test.py PREFIX OPTIMISATION. CXX chooses a compiler for the library route.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).parent
PROGRAMS = {
    "always_on": (["-g1"], ["rules.cc"]),
    "checked": (
        ["--check"],
        [
            "pointers.cc",
            "accessors.cc",
            "races.cc",
            "ordering.cc",
            "esimd.cc",
            "undefined.cc",
            "xe.cc",
        ],
    ),
    # Options that make compilers drop hooks.
    "hardened": (["--check", "-O2", "-flto", "-D_FORTIFY_SOURCE=2"], ["hardened.cc"]),
}


@dataclass
class Case:
    name: str
    environment: dict[str, str]
    needs_device_pass: bool
    has_unset_update: bool
    label: str = ""  # Such as "error[data-race]", or empty if nothing is wrong.
    place: str = ""  # A regular expression.
    details: list[str] = field(default_factory=list)  # So are these.


def read_cases(source: Path) -> list[Case]:
    cases: list[Case] = []
    for number, line in enumerate(source.read_text().splitlines(), 1):
        place = rf"{re.escape(source.name)}:{number}\b"
        if start := re.match(r"CASE\((\w+)\)", line):
            environment = dict(re.findall(r"// with (\w+)=(\S+)", line))
            marks = "// device pass only" in line, "// needs bit-fields told apart" in line
            cases.append(Case(start[1], environment, *marks))
            cases[-1].details += map(re.escape, re.findall(r"// says (.*)", line))
        elif label := re.search(r"// ((?:error|warning)\[.*\])( in a callee)?$", line):
            cases[-1].label = label[1]
            cases[-1].place = rf"{re.escape(source.name)}:\d+" if label[2] else place
        elif line.endswith("// also"):
            cases[-1].details.append(place)
    return cases


def run(program: Path, case: Case, variant: str) -> tuple[int, str]:
    result = subprocess.run(
        [program, case.name, variant],
        env=os.environ | case.environment,
        capture_output=True,
        text=True,
        timeout=60,
    )
    return result.returncode, re.sub(r"syclemu: note: .*fp64.*\n", "", result.stderr)


def faults(program: Path, case: Case) -> Iterator[str]:
    status, output = run(program, case, "fixed")
    if status != 0 or output:
        yield f"{case.name}: the corrected twin exits with {status} and prints:\n{output}"
    if not case.label:
        return
    status, output = run(program, case, "bug")
    first = "".join(output.split("syclemu: ")[:2])
    patterns = [rf"^{re.escape(case.label)}: .*\n  at .*{case.place}", *case.details]
    for pattern in patterns:
        if not re.search(pattern, first):
            yield f"{case.name}: the first report lacks /{pattern}/:\n{output}"
    if (status != 0) != case.label.startswith("error"):
        yield f"{case.name}: exits with {status} after {case.label}:\n{output}"


def main(prefix: str, optimisation: str) -> int:
    found: list[str] = []
    library_compiler = os.environ.get("CXX", "")
    with_own_clang = "clang" in Path(library_compiler).name
    with tempfile.TemporaryDirectory() as directory:
        for name, (options, files) in PROGRAMS.items():
            program = Path(directory) / name
            sources = [HERE / file for file in files]
            if with_own_clang:  # It may lack the linker plugin for -flto.
                options = [option for option in options if option != "-flto"]
            command = [f"{prefix}/bin/syclemu-c++", "--no-pch", optimisation, *options]
            subprocess.run(
                [*command, "-o", program, HERE / "main.cc", *sources],
                env=os.environ | {"SYCLEMU_CXX": library_compiler},
                check=True,
            )
            cases = [case for source in sources for case in read_cases(source)]
            if library_compiler:
                cases = [case for case in cases if not case.needs_device_pass]
            if with_own_clang:
                cases = [case for case in cases if not case.has_unset_update]
            found += [fault for case in cases for fault in faults(program, case)]
            bugs = sum(bool(case.label) for case in cases)
            print(f"{name}: {bugs} planted bugs, {len(cases) - bugs} other cases")
            if bugs == 0:
                found.append(f"{name}: no case was found")
    print("\n".join(found))
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

"""Barrier kernels are clean under each sanitizer, which still finds a bug in one.

Usage: sanitizers_test.py PREFIX. CXX chooses a compiler for the library route.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

BUGS = {
    "address,undefined": {"overrun": "stack-buffer-overflow", "overflow": "integer overflow"},
    "thread": {"race": "data race"},
}


def main(prefix: str) -> int:
    environment = os.environ | {
        "SYCLEMU_CXX": os.environ.get("CXX", ""),
        "SYCLEMU_THREADS": "2",
    }
    faults = 0
    with tempfile.TemporaryDirectory() as directory:
        program = f"{directory}/barriers"
        source = str(Path(__file__).with_name("barriers.cc"))
        for sanitizer, bugs in BUGS.items():
            command = [f"{prefix}/bin/syclemu-c++", "--no-pch", f"-fsanitize={sanitizer}", source]
            subprocess.run([*command, "-I.", "-o", program], env=environment, check=True)
            for bug, words in {"none": "", **bugs}.items():
                run = subprocess.run(
                    [program, bug], env=environment, capture_output=True, text=True, timeout=100
                )
                if not (words in run.stderr if words else (run.returncode, run.stderr) == (0, "")):
                    print(f"{sanitizer}, bug {bug}: status {run.returncode}\n{run.stderr}")
                    faults += 1
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))

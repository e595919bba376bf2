"""Runs the installed syclemu-c++ in a directory of its own."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

COMPILER = str(Path(os.environ["PREFIX"]).absolute() / "bin" / "syclemu-c++")


class DriverTest(unittest.TestCase):
    def setUp(self) -> None:
        directory = tempfile.TemporaryDirectory(prefix="a b,$c'")
        self.addCleanup(directory.cleanup)
        self.directory = Path(directory.name)
        self.scratch = self.directory / "scratch"
        self.scratch.mkdir()
        self.env = dict(os.environ, TMPDIR=str(self.scratch))
        self.env["XDG_CACHE_HOME"] = str(self.directory / "cache")

    def write(self, name: str, text: str) -> None:
        (self.directory / name).write_text(text)

    def read(self, name: str) -> str:
        return (self.directory / name).read_text()

    def execute(self, *command: str, stdin: str = "") -> tuple[int, str]:
        result = subprocess.run(
            command,
            cwd=self.directory,
            env=self.env,
            input=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=200,
        )
        self.assertEqual(list(self.scratch.iterdir()), [], "temporary files are left")
        return result.returncode, result.stdout

    def succeed(self, *command: str, stdin: str = "") -> str:
        status, output = self.execute(*command, stdin=stdin)
        self.assertEqual(status, 0, output)
        return output

    def compile(self, *arguments: str, stdin: str = "") -> str:
        return self.succeed(COMPILER, *arguments, stdin=stdin)

    def refuse(self, *arguments: str) -> str:
        status, output = self.execute(COMPILER, *arguments)
        self.assertNotEqual(status, 0, output)
        return output

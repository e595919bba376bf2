"""Reports as a large project uses them: call chains, suppressions, SARIF and the exit status.

Usage: reports_test.py PROGRAM SOURCE, where PROGRAM is reported.cc built with --check.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

PROGRAM, SOURCE = sys.argv[1:3]
LINES = {
    match[1]: number
    for number, line in enumerate(Path(SOURCE).read_text().splitlines(), 1)
    if (match := re.search(r"  // (\w+)$", line))
}


def run(ending: str = "", **settings: object) -> "subprocess.CompletedProcess[str]":
    environment = os.environ | {f"SYCLEMU_{name}": str(value) for name, value in settings.items()}
    return subprocess.run(
        [PROGRAM, ending], env=environment, capture_output=True, text=True, timeout=60
    )


def line_of(location: Any) -> int:
    return int(location["physicalLocation"]["region"]["startLine"])


class ReportsTest(unittest.TestCase):
    def setUp(self) -> None:
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.folder = Path(directory.name)

    def suppressing(self, line: str) -> Path:
        (self.folder / "accepted").write_text(line + "\n")
        return self.folder / "accepted"

    def test_the_chain_has_the_inlined_calls(self) -> None:
        report = run().stderr
        self.assertRegex(report, rf"\n  at \S*reported.cc:{LINES['store']}\n")
        self.assertEqual(
            re.findall(r"#\d (\S+) \S*reported.cc:(\d+)", report),
            [
                ("Store", str(LINES["store"])),
                ("Legacy", str(LINES["legacy"])),
                ("operator()", str(LINES["kernel"])),
            ],
        )

    def test_the_printed_suppression_accepts_its_report(self) -> None:
        (line,) = re.findall(r"suppression: (.*)", run().stderr)
        result = run("second", SUPPRESSIONS=self.suppressing(line))
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_accepting_one_caller_leaves_the_others(self) -> None:
        accepted = self.suppressing("out-of-bounds:Legacy")
        self.assertEqual(run(SUPPRESSIONS=accepted).returncode, 0)
        result = run("second", SUPPRESSIONS=accepted)
        self.assertEqual(result.returncode, 1)
        self.assertIn("at offset 20", result.stderr)

    def test_a_bad_file_is_refused_before_any_kernel_runs(self) -> None:
        self.assertIn("accepted:1: expected", run(SUPPRESSIONS=self.suppressing("race:f")).stderr)
        self.assertIn("SYCLEMU_REPORT: cannot write", run(REPORT=self.folder / "no" / "x").stderr)

    def test_sarif_has_the_reports_of_a_parent_and_its_child(self) -> None:
        self.assertIn("child 1", run("fork", REPORT=self.folder / "%p.sarif").stdout)
        (file,) = self.folder.glob("[0-9]*.sarif")
        (log,) = json.loads(file.read_text())["runs"]
        store, free = log["results"]
        self.assertEqual((store["ruleId"], store["level"]), ("out-of-bounds", "error"))
        self.assertEqual(free["ruleId"], "invalid-free")
        self.assertIn(free["ruleId"], [rule["id"] for rule in log["tool"]["driver"]["rules"]])
        (location,) = store["locations"]
        self.assertEqual(line_of(location), LINES["store"])
        uri = location["physicalLocation"]["artifactLocation"]["uri"]
        self.assertEqual(uri, "tests/checks/reported.cc")
        self.assertEqual(
            [line_of(frame["location"]) for frame in store["stacks"][0]["frames"]],
            list(LINES.values()),
        )

    def test_a_clean_run_leaves_sarif_without_results(self) -> None:
        file = self.folder / "report.sarif"
        run(REPORT=file)
        run(REPORT=file, SUPPRESSIONS=self.suppressing("all:*"))
        self.assertEqual(json.loads(file.read_text())["runs"][0]["results"], [])

    def test_every_way_out_fails_after_an_error(self) -> None:
        for ending, status in {"": 1, "_exit": 1, "_Exit": 1, "quick_exit": 1, "seven": 7}.items():
            self.assertEqual(run(ending).returncode, status, ending)
        self.assertEqual(run("_exit", CHECKS="all=warning").returncode, 0)

    def test_the_first_error_can_end_the_process(self) -> None:
        result = run(ON_ERROR="exit")
        self.assertEqual((result.returncode, result.stdout), (1, ""))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])

"""Prints "PASSED FAILED SKIPPED" for the test cases of one `bazel test` command.

Usage: count_cases.py BUILD_EVENT_JSON_FILE
A GoogleTest program counts as its cases, and any other test as one.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlparse
from xml.etree import ElementTree


def outcome(case: ElementTree.Element) -> str:
    if case.find("failure") is not None or case.find("error") is not None:
        return "failed"
    skipped = case.find("skipped") is not None or case.get("status") == "notrun"
    return "skipped" if skipped else "passed"


def count(result: dict[str, Any]) -> Counter[str]:
    cases: Counter[str] = Counter()
    for output in result.get("testActionOutput", []):
        if output["name"] == "test.xml":
            report = ElementTree.parse(unquote(urlparse(output["uri"]).path))
            cases.update(outcome(case) for case in report.iter("testcase"))
    # A program can fail outside its cases, at exit for one.
    if result["status"] != "PASSED" and not cases["failed"]:
        cases["failed"] = 1
    return cases


def main() -> None:
    events = [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]
    results = [event["testResult"] for event in events if "testResult" in event]
    total = sum(map(count, results), Counter[str]())
    print(total["passed"], total["failed"], total["skipped"])


if __name__ == "__main__":
    main()

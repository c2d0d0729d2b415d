"""Run the linters, the type checker, the test suites and the benchmark's check."""

import argparse
import collections
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import unquote, urlparse
from xml.etree import ElementTree

from kplus.cli.bazel import bazel
from kplus.cli.support.checkout import checkout


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--full", action="store_true", help="add mutation, every fault and every benchmark"
    )


def _bazel_reports(events: Path) -> list[Path]:
    results = (json.loads(line).get("testResult", {}) for line in events.read_text().splitlines())
    outputs = (output for result in results for output in result.get("testActionOutput", []))
    return [
        Path(unquote(urlparse(output["uri"]).path))
        for output in outputs
        if output["name"] == "test.xml"
    ]


def _summary(reports: list[Path]) -> str:
    outcomes: collections.Counter[str] = collections.Counter()
    reasons: collections.Counter[str] = collections.Counter()
    for case in (case for report in reports for case in ElementTree.parse(report).iter("testcase")):
        if (skipped := case.find("skipped")) is not None:
            reasons[skipped.get("message", "")] += 1
        else:
            outcomes[
                "failed" if {"failure", "error"} & {child.tag for child in case} else "passed"
            ] += 1
    lines = [f"skipped {count}: {reason}" for reason, count in reasons.items()]
    return "\n".join(
        [
            *lines,
            f"{outcomes['passed']} passed, {outcomes['failed']} failed, {reasons.total()} skipped",
        ]
    )


def run(args: argparse.Namespace) -> int:
    if args.full:
        os.environ["KPLUS_FULL"] = "1"
    if data := os.environ.get("KPLUS_TEST_DATA"):
        os.environ["KPLUS_TEST_DATA"] = str(Path(data).absolute())
    with tempfile.TemporaryDirectory() as scratch:
        events, report = Path(scratch, "events.json"), Path(scratch, "outside.xml")
        options = ["--keep_going", f"--build_event_json_file={events}"]
        if os.environ.get("KPLUS_FULL"):
            options.append("--define=full=1")
        inside = bazel(["test", *options, "//..."], checkout())
        pytest = [sys.executable, "-m", "pytest", "-q", f"--junitxml={report}", "tests/package"]
        outside = subprocess.run(pytest, cwd=checkout()).returncode
        print(_summary([*(_bazel_reports(events) if events.exists() else []), report]))
    return 1 if inside or outside else 0

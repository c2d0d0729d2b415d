"""Run the benchmarks, check their results, and print the figures.

A plain run of them all, in a checkout, also writes the docs' tables and plots.
"""

import argparse
import dataclasses
import fnmatch
import json
import sys

from kplus.bench import report, suite
from kplus.bench.publish import publish
from kplus.cli.support.checkout import checkout, in_checkout
from kplus.gen.errors import KplusError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="benchmarks, or patterns such as 'polymul*'"
    )
    parser.add_argument("--quick", action="store_true", help="only the share that CI runs")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--check",
        action="store_true",
        help="fail if a figure passes its budget or is far below it, or the docs are stale",
    )


def run(args: argparse.Namespace) -> int:
    chosen = set()
    for pattern in args.names or ["*"]:
        if not (matches := fnmatch.filter(suite.benchmarks(), pattern)):
            raise KplusError(f"no benchmark {pattern}; there are: {', '.join(suite.benchmarks())}")
        chosen.update(matches)
    names = [name for name in suite.share(args.quick) if name in chosen]
    figures = suite.measure(names)
    if args.json:
        details = {name: dataclasses.asdict(figure) for name, figure in figures.items()}
        print(
            json.dumps(
                {
                    part: {name: details[name][part] for name in names}
                    for part in ("cycles", "steps", "amounts")
                }
            )
        )
    else:
        print(report.tables(figures))

    problems = list(suite.overruns(figures))
    if args.check and in_checkout():
        published = report.comparable(figures, checkout())
        problems += suite.loose_budgets(published)
        problems += (
            f"{problem}; run ./kplus bench" for problem in report.stale(published, checkout())
        )
    elif not args.json and in_checkout() and len(figures) == len(suite.benchmarks()):
        publish(figures, checkout())
    for problem in problems:
        print(f"kplus: {problem}", file=sys.stderr)
    return 1 if args.check and problems else 0

"""Run the benchmarks, check their results, and print the figures.

A plain run of them all, in a checkout, also writes the docs' tables and plots. Without --peers, the
docs keep the peers' figures that they have.
"""

import argparse
import dataclasses
import fnmatch
import json
import sys

from kplus.bench import report, suite, tables
from kplus.bench.publish import publish
from kplus.cli.support.checkout import checkout, in_checkout
from kplus.gen.errors import KplusError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="benchmarks, or patterns such as 'polymul*'"
    )
    parser.add_argument("--quick", action="store_true", help="only the share that CI runs")
    parser.add_argument(
        "--peers",
        action="store_true",
        help="also measure mldsa-native and mlkem-native, which cargo downloads",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--check",
        action="store_true",
        help="fail if a figure passes its budget or is far below it, or the docs are stale",
    )


def _chosen(args: argparse.Namespace) -> list[str]:
    known, chosen = suite.share(quick=False, with_peers=args.peers), set()
    for pattern in args.names or ["*"]:
        if matches := fnmatch.filter(known, pattern):
            chosen.update(matches)
        elif fnmatch.filter(suite.peers(), pattern):
            raise KplusError(f"{pattern} measures a peer, which needs --peers")
        else:
            raise KplusError(f"no benchmark {pattern}; there are: {', '.join(known)}")
    return [name for name in suite.share(args.quick, args.peers) if name in chosen]


def run(args: argparse.Namespace) -> int:
    names = _chosen(args)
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
        print(tables.tables(figures))

    problems = list(suite.overruns(figures))
    if args.check and in_checkout():
        published = report.comparable(figures, checkout())
        problems += suite.loose_budgets(published)
        command = "./kplus bench --peers" if args.peers else "./kplus bench"
        problems += (f"{problem}; run {command}" for problem in report.stale(published, checkout()))
    elif not args.json and in_checkout() and suite.is_whole(figures):
        publish(figures, checkout())
    for problem in problems:
        print(f"kplus: {problem}", file=sys.stderr)
    return 1 if args.check and problems else 0

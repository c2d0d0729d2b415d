"""Run seeded products on every image, and round trips of both standards, on the native model."""

import argparse
import collections
import re
import sys

from kplus.checks import soak
from kplus.checks.parallel import in_parallel
from kplus.cli.support.arguments import count, count_up_to
from kplus.gen.errors import KplusError
from kplus.simulators.artefacts import model_library, native_firmware

# Every job is queued at the start. Another seed gives further cases.
_MOST_PRODUCTS = 10**7
_MOST_ROUND_TRIPS = 10**6


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--products",
        type=count_up_to(_MOST_PRODUCTS),
        default=2000,
        metavar="COUNT",
        help=f"on each image (%(default)s); at most {_MOST_PRODUCTS:,}",
    )
    for option, scheme in (("--signatures", "ML-DSA"), ("--exchanges", "ML-KEM")):
        parser.add_argument(
            option,
            type=count_up_to(_MOST_ROUND_TRIPS),
            default=100,
            metavar="COUNT",
            help=f"at each level of {scheme} (%(default)s); at most {_MOST_ROUND_TRIPS:,}",
        )
    parser.add_argument("--seed", type=count, default=0, metavar="NUMBER")
    parser.add_argument(
        "--replay", metavar="SUBJECT:NUMBER", help="run the one case that a failure named"
    )


def run(args: argparse.Namespace) -> int:
    if args.replay:
        subject, _, number = args.replay.partition(":")
        if subject not in soak.subjects() or not re.fullmatch("[0-9]{1,9}", number):
            raise KplusError(
                f"--replay takes SUBJECT:NUMBER, for one of {', '.join(soak.subjects())}"
            )
        jobs = [soak.Job((subject,), args.seed, range(int(number), int(number) + 1))]
    else:
        jobs = list(soak.jobs(args.seed, args.products, args.signatures, args.exchanges))
    model_library()  # Both are built once, before the workers need them.
    native_firmware()
    done: collections.Counter[str] = collections.Counter()
    try:
        for job in in_parallel(soak.run_job, jobs, "soak"):
            for name in job.subjects:
                what, amount = soak.work_done(name, job.numbers)
                done[what] += amount
    except KplusError as error:
        print(f"kplus: {error}", file=sys.stderr)
        return 1
    for what, amount in done.items():
        print(f"{amount:>11,} {what}")
    print(f"all correct, with seed {args.seed}")
    return 0

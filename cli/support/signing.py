"""What keygen, sign and verify share: their options, and how they report cycles."""

import argparse
import os
import sys
from pathlib import Path

from kplus.api import MLDSA


def add_backend(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--backend",
        choices=("otbn", "ibex"),
        default="otbn",
        help="where the arithmetic runs (otbn)",
    )


def context(text: str) -> bytes:
    data = os.fsencode(text)
    if len(data) > 255:
        raise argparse.ArgumentTypeError(f"it has {len(data)} bytes, and the limit is 255")
    return data


def add_message(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--context", type=context, default=b"", metavar="TEXT", help="up to 255 bytes"
    )
    add_backend(parser)
    parser.add_argument("message", type=Path, metavar="MESSAGE", help="a file of up to 1 GiB")


def report(scheme: MLDSA, step: str, title: str) -> None:
    """The cycles of one step of the last call."""
    print(f"{title}: {scheme.steps[step]:,} Ibex cycles on the system simulation", file=sys.stderr)


def report_hashing(scheme: MLDSA) -> None:
    if "hashing" in scheme.steps:
        report(scheme, "hashing", "hashing")
    else:
        note = "on this machine, as external mu; the simulation's limit is 1 MiB"
        print(f"hashing: {note}", file=sys.stderr)

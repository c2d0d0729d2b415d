"""What sign and verify share: the options of a message, and the report of its hashing."""

import argparse
import os
import sys
from typing import Any

from kplus.api import MLDSA
from kplus.api.files.keyblocks import hexadecimal
from kplus.api.files.sigfile import read_mu
from kplus.api.messages import HASHES, hash_named
from kplus.cli.support.arguments import file
from kplus.cli.support.schemes import add_backend, report


def _limited(context: bytes) -> bytes:
    if len(context) > 255:
        raise argparse.ArgumentTypeError(f"it has {len(context)} bytes, and the limit is 255")
    return context


def _text_context(text: str) -> bytes:
    return _limited(os.fsencode(text))


def _hex_context(text: str) -> bytes:
    context = hexadecimal(text) if text else b""
    if context is None:
        raise argparse.ArgumentTypeError("it needs two hexadecimal digits for each byte")
    return _limited(context)


def add_message(parser: argparse.ArgumentParser) -> None:
    context = parser.add_mutually_exclusive_group()
    context.add_argument("--context", type=_text_context, metavar="TEXT", help="up to 255 bytes")
    context.add_argument(
        "--context-hex",
        type=_hex_context,
        dest="context",
        metavar="HEX",
        help="the same, as digits",
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument(
        "--prehash",
        metavar="NAME",
        help=f"HashML-DSA, which hashes MESSAGE with {', '.join(HASHES)}",
    )
    form.add_argument("--mu", action="store_true", help="MESSAGE holds the 64 bytes of external mu")
    add_backend(parser)
    parser.add_argument("message", type=file, metavar="MESSAGE", help="a file of up to 1 GiB")


def message_options(args: argparse.Namespace) -> dict[str, Any]:
    """Those of `add_message`, as the keywords of `MLDSA.sign` and `MLDSA.verify`."""
    return {
        "message": read_mu(args.message) if args.mu else args.message,
        "context": args.context or b"",
        "prehash": args.prehash,
        "mu": args.mu,
    }


def report_hashing(scheme: MLDSA, args: argparse.Namespace) -> None:
    if "hashing" in scheme.steps:
        report(scheme, "hashing", "hashing")
    elif args.prehash:
        print(f"hashing: on this machine, with {hash_named(args.prehash)}", file=sys.stderr)
    elif not args.mu:
        note = "on this machine, as external mu; the simulation's limit is 1 MiB"
        print(f"hashing: {note}", file=sys.stderr)

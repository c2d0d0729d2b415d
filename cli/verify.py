"""Verify a signature with the firmware, on the system simulation.

The exit status is 0 if it is valid, 1 if it is not, and 2 if an input is unusable.
"""

import argparse
from pathlib import Path

from kplus.api.calls import size
from kplus.api.files.keyfile import read_public
from kplus.api.files.reading import check_separate, read_whole
from kplus.cli.support import signing


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--public",
        type=Path,
        required=True,
        metavar="PUB",
        help="SubjectPublicKeyInfo, as PEM or DER",
    )
    signing.add_message(parser)
    parser.add_argument("signature", type=Path, metavar="SIG", help="raw bytes")


def run(args: argparse.Namespace) -> int:
    check_separate([args.public, args.message, args.signature])
    key, signature = read_public(args.public), read_whole(args.signature)
    signing.check_length(args.message, args.message.stat().st_size)
    with signing.firmware(key.level, args.backend) as scheme:
        valid = scheme.verify(
            key.public, signing.message_mu(scheme, key, args.message, args.context), signature
        )
        signing.report(f"ML-DSA-{key.level} verification", scheme.target["cycles"])
    expected = size(key.level, "SIGNATURE")
    cause = f": {args.signature} has {len(signature):,} bytes, not {expected:,}"
    print("valid" if valid else f"invalid{cause if len(signature) != expected else ''}")
    return 0 if valid else 1

"""Verify a signature with the firmware, on the system simulation.

The exit status is 0 if it is valid, 1 if it is not, and 2 if an input is unusable.
"""

import argparse
from pathlib import Path

from kplus.api import MLDSA, read_public_key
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
    key, signature = read_public_key(args.public), read_whole(args.signature)
    scheme = MLDSA(key.level, args.backend)
    valid = scheme.verify(key.public_key, args.message, signature, context=args.context)
    signing.report_hashing(scheme)
    signing.report(scheme, "verification", f"ML-DSA-{key.level} verification")
    expected = scheme.signature_bytes
    cause = f": {args.signature} has {len(signature):,} bytes, not {expected:,}"
    print("valid" if valid else f"invalid{cause if len(signature) != expected else ''}")
    return 0 if valid else 1

"""Verify a signature with the firmware, on the system simulation.

The exit status is 0 if it is valid, 1 if it is not, and 2 if an input is unusable.
"""

import argparse

from kplus.api import MLDSA, read_public_key
from kplus.api.files.reading import check_separate
from kplus.api.files.sigfile import read_signature
from kplus.cli.support import schemes, signing
from kplus.cli.support.arguments import file


def configure(parser: argparse.ArgumentParser) -> None:
    schemes.add_public_key(parser)
    signing.add_message(parser)
    parser.add_argument("signature", type=file, metavar="SIG", help="raw bytes")


def run(args: argparse.Namespace) -> int:
    check_separate([args.public, args.message, args.signature])
    key = read_public_key(args.public, algorithm="ML-DSA")
    signature = read_signature(args.signature)
    scheme = MLDSA(key.level, args.backend)
    valid = scheme.verify(key.public_key, signature=signature, **signing.message_options(args))
    signing.report_hashing(scheme, args)
    schemes.report(scheme, "verification", f"ML-DSA-{key.level} verification")
    expected = scheme.signature_bytes
    cause = f": {args.signature} has {len(signature):,} bytes, not {expected:,}"
    print("valid" if valid else f"invalid{cause if len(signature) != expected else ''}")
    return 0 if valid else 1

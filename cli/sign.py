"""Sign a file with the firmware, on the system simulation."""

import argparse
from pathlib import Path

from kplus.api import MLDSA, read_private_key
from kplus.api.files.output import Output
from kplus.api.files.reading import check_separate
from kplus.api.files.saving import save
from kplus.api.files.sigfile import SIGNATURE
from kplus.cli.support import signing


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--private", type=Path, required=True, metavar="KEY", help="PKCS#8, as PEM or DER"
    )
    parser.add_argument("--deterministic", action="store_true", help="instead of hedged")
    signing.add_message(parser)
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="SIG", help="for the raw signature"
    )


def run(args: argparse.Namespace) -> int:
    inputs = [args.private, args.message]
    check_separate(inputs)
    key = read_private_key(args.private)
    output = Output(args.output, SIGNATURE, inputs)
    scheme = MLDSA(key.level, args.backend)
    signature = scheme.sign(
        key.private_key, args.message, context=args.context, deterministic=args.deterministic
    )
    signing.report_hashing(scheme)
    signing.report(scheme, "signing", f"ML-DSA-{key.level} signing from the seed")
    save((output, signature))
    return 0

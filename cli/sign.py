"""Sign a file with the firmware, on the system simulation."""

import argparse
import secrets
from pathlib import Path

from kplus.api.calls import DETERMINISTIC
from kplus.api.files.keyfile import read_private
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
    key = read_private(args.private)
    signing.check_length(args.message, args.message.stat().st_size)
    output = Output(args.output, SIGNATURE, inputs)
    with signing.firmware(key.level, args.backend) as scheme:
        mu = signing.message_mu(scheme, key, args.message, args.context)
        signature = scheme.sign(
            key.seed, mu, DETERMINISTIC if args.deterministic else secrets.token_bytes(32)
        )
        signing.report(f"ML-DSA-{key.level} signing from the seed", scheme.target["cycles"])
    save((output, signature))
    return 0

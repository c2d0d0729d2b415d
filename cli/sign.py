"""Sign a file with the firmware, on the system simulation."""

import argparse

from kplus.api import MLDSA
from kplus.api.calls import LEVELS
from kplus.api.files.output import Output
from kplus.api.files.saving import save
from kplus.api.files.sigfile import SIGNATURE
from kplus.cli.support import schemes, signing
from kplus.cli.support.arguments import file


def configure(parser: argparse.ArgumentParser) -> None:
    schemes.add_private_key(parser, LEVELS)
    parser.add_argument("--deterministic", action="store_true", help="instead of hedged")
    signing.add_message(parser)
    parser.add_argument(
        "-o", "--output", type=file, required=True, metavar="SIG", help="for the raw signature"
    )


def run(args: argparse.Namespace) -> int:
    key, inputs = schemes.private_key(args, "ML-DSA", args.message)
    output = Output(args.output, SIGNATURE, inputs)
    scheme = MLDSA(key.level, args.backend)
    options = signing.message_options(args)
    signature = scheme.sign(key.private_key, deterministic=args.deterministic, **options)
    signing.report_hashing(scheme, args)
    schemes.report(scheme, "signing", f"ML-DSA-{key.level} signing from the {key.form}")
    save((output, signature))
    return 0

"""Make a shared secret and its ciphertext with the firmware, on the system simulation."""

import argparse

from kplus.api import MLKEM, read_public_key
from kplus.api.files.kemfile import encapsulation_outputs
from kplus.api.files.saving import save
from kplus.cli.support import schemes
from kplus.cli.support.arguments import file


def configure(parser: argparse.ArgumentParser) -> None:
    schemes.add_public_key(parser)
    parser.add_argument(
        "-o", "--output", type=file, required=True, metavar="CIPHERTEXT", help="for its raw bytes"
    )
    schemes.add_secret(parser)
    schemes.add_backend(parser)


def run(args: argparse.Namespace) -> int:
    key = read_public_key(args.public, algorithm="ML-KEM")
    secret, ciphertext = encapsulation_outputs(args.secret, args.output, [args.public])
    scheme = MLKEM(key.level, args.backend)
    made = scheme.encaps(key.public_key)
    schemes.report(scheme, "encapsulation", f"ML-KEM-{key.level} encapsulation")
    # The secret goes first: its file was new or empty, so a later failure can take it back.
    save((secret, made.secret), (ciphertext, made.ciphertext))
    return 0

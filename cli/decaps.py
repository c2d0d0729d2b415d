"""Recover a shared secret from its ciphertext with the firmware, on the system simulation.

A ciphertext that was changed, or made for another key, is no error: it gives an unrelated secret.
"""

import argparse

from kplus.api import MLKEM
from kplus.api.calls import KEM_LEVELS
from kplus.api.files.kemfile import SECRET, read_ciphertext
from kplus.api.files.output import Output
from kplus.api.files.saving import save
from kplus.cli.support import schemes
from kplus.cli.support.arguments import file


def configure(parser: argparse.ArgumentParser) -> None:
    schemes.add_private_key(parser, KEM_LEVELS)
    parser.add_argument("ciphertext", type=file, metavar="CIPHERTEXT", help="raw bytes")
    schemes.add_secret(parser)
    schemes.add_backend(parser)


def run(args: argparse.Namespace) -> int:
    key, inputs = schemes.private_key(args, "ML-KEM", args.ciphertext)
    ciphertext = read_ciphertext(args.ciphertext, key.level)
    output = Output(args.secret, SECRET, inputs)
    scheme = MLKEM(key.level, args.backend)
    secret = scheme.decaps(key.private_key, ciphertext)
    title = f"ML-KEM-{key.level} decapsulation from the {key.form}"
    schemes.report(scheme, "decapsulation", title)
    save((output, secret))
    return 0

"""Generate an ML-DSA key pair with the firmware, on the system simulation."""

import argparse

from kplus.api import MLDSA, Key
from kplus.api.calls import LEVELS
from kplus.api.files.keyblocks import hexadecimal
from kplus.api.files.keyfile import key_outputs, save_keys
from kplus.api.keys import SEED_BYTES
from kplus.cli.support import signing
from kplus.cli.support.arguments import file


def _seed(text: str) -> bytes:
    seed = hexadecimal(text)
    if seed is None or len(seed) != SEED_BYTES:
        raise argparse.ArgumentTypeError("a seed is 32 bytes, as 64 hexadecimal digits")
    return seed


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--level", type=int, choices=LEVELS, default=44, help="the parameter set (44)"
    )
    parser.add_argument("--seed", type=_seed, metavar="HEX", help="32 bytes; random if left out")
    parser.add_argument(
        "--private", type=file, required=True, metavar="KEY", help="a new or empty file"
    )
    parser.add_argument("--public", type=file, required=True, metavar="PUB")
    signing.add_backend(parser)


def run(args: argparse.Namespace) -> int:
    outputs = key_outputs(args.private, args.public)
    scheme = MLDSA(args.level, args.backend)
    keys = scheme.keygen(args.seed)
    signing.report(scheme, "key generation", f"ML-DSA-{args.level} key generation")
    save_keys(Key(args.level, *keys), *outputs)
    return 0

"""Generate a key pair for ML-DSA or ML-KEM with the firmware, on the system simulation."""

import argparse

from kplus.api import MLDSA, MLKEM, Key, KplusError
from kplus.api.files.keyblocks import hexadecimal
from kplus.api.files.keyfile import key_outputs, save_keys
from kplus.api.keys import ALL_LEVELS, SIGNING, algorithm_of, level_name
from kplus.cli.support import schemes
from kplus.cli.support.arguments import file


def _seed(text: str | None, level: int) -> bytes | None:
    if text is None:
        return None
    seed, length = hexadecimal(text), algorithm_of(level).seed_bytes
    if seed is None or len(seed) != length:
        raise KplusError(
            f"--seed: for {level_name(level)}, "
            f"a seed is {length} bytes, as {2 * length} hexadecimal digits"
        )
    return seed


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--level",
        type=int,
        choices=ALL_LEVELS,
        default=44,
        help="the parameter set: the first three are ML-DSA's, and the others ML-KEM's (44)",
    )
    parser.add_argument(
        "--seed", metavar="HEX", help="32 bytes for ML-DSA, or 64 for ML-KEM; random if left out"
    )
    parser.add_argument(
        "--private", type=file, required=True, metavar="KEY", help="a new or empty file"
    )
    parser.add_argument("--public", type=file, required=True, metavar="PUB")
    schemes.add_backend(parser)


def run(args: argparse.Namespace) -> int:
    seed = _seed(args.seed, args.level)
    outputs = key_outputs(args.private, args.public)
    scheme = (MLDSA if args.level in SIGNING.levels else MLKEM)(args.level, args.backend)
    keys = scheme.keygen(seed)
    schemes.report(scheme, "key generation", f"{level_name(args.level)} key generation")
    save_keys(Key(args.level, *keys), *outputs)
    return 0

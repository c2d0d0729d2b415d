"""Generate an ML-DSA key pair with the firmware, on the system simulation."""

import argparse
import secrets
from pathlib import Path

from kplus.cli.support import signing
from kplus.cli.support.files import check_output
from kplus.cli.support.keyfile import Key, write_pair
from kplus.gen.errors import KplusError
from kplus.toolchain.api import LEVELS


def _seed(text: str) -> bytes:
    try:
        seed = bytes.fromhex(text.strip().lower().removeprefix("0x"))
    except ValueError:
        seed = b""
    if len(seed) != 32:
        raise argparse.ArgumentTypeError("a seed is 32 bytes, as 64 hexadecimal digits")
    return seed


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--level", type=int, choices=LEVELS, default=44, help="the parameter set (44)"
    )
    parser.add_argument("--seed", type=_seed, metavar="HEX", help="32 bytes; random if left out")
    parser.add_argument("--private", type=Path, required=True, metavar="KEY", help="a new file")
    parser.add_argument("--public", type=Path, required=True, metavar="PUB")
    signing.add_backend(parser)


def run(args: argparse.Namespace) -> int:
    if args.private.exists() or args.private.is_symlink():
        raise KplusError(f"{args.private}: exists, and a private key's file is never overwritten")
    if args.private.resolve() == args.public.resolve():
        raise KplusError(f"{args.private}: the two keys need a file each")
    for path in (args.private, args.public):
        check_output(path, [])
    seed = args.seed or secrets.token_bytes(32)
    with signing.firmware(args.level, args.backend) as scheme:
        public, _ = scheme.keygen(seed)
        signing.report(f"ML-DSA-{args.level} key generation", scheme.target["cycles"])
    write_pair(Key(args.level, public, seed), args.private, args.public)
    return 0

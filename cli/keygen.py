"""Generate an ML-DSA key pair with the firmware, on the system simulation."""

import argparse
import secrets
from pathlib import Path

from kplus.api.calls import LEVELS
from kplus.api.files.keyfile import PRIVATE_KEY, PUBLIC_KEY, Key, encode_public, private_pem
from kplus.api.files.output import Output
from kplus.api.files.saving import save
from kplus.cli.support import signing
from kplus.gen.errors import KplusError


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
    parser.add_argument(
        "--private", type=Path, required=True, metavar="KEY", help="a new or empty file"
    )
    parser.add_argument("--public", type=Path, required=True, metavar="PUB")
    signing.add_backend(parser)


def run(args: argparse.Namespace) -> int:
    private_file, public_file = Output(args.private, PRIVATE_KEY), Output(args.public, PUBLIC_KEY)
    if args.private.resolve() == args.public.resolve():
        raise KplusError(f"{args.private}: the two keys need a file each")
    seed = args.seed or secrets.token_bytes(32)
    with signing.firmware(args.level, args.backend) as scheme:
        public, _ = scheme.keygen(seed)
        signing.report(f"ML-DSA-{args.level} key generation", scheme.target["cycles"])
    key = Key(args.level, public, seed)
    # The private key goes first: its file was new or empty, so a later failure can take it back.
    save((private_file, private_pem(key)), (public_file, encode_public(key)))
    return 0

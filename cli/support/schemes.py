"""What the commands of ML-DSA and ML-KEM share: the options for keys, and the report of cycles."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from kplus.api import MLDSA, MLKEM, Key, read_private_key
from kplus.api.files.keyreading import read_password
from kplus.api.files.reading import check_separate
from kplus.cli.support.arguments import file


def add_backend(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--backend",
        choices=("otbn", "ibex"),
        default="otbn",
        help="where the arithmetic runs (otbn)",
    )


def add_public_key(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--public",
        type=file,
        required=True,
        metavar="PUB",
        help="SubjectPublicKeyInfo or an X.509 certificate as PEM or DER, or a raw key",
    )


def add_private_key(parser: argparse.ArgumentParser, levels: Sequence[int]) -> None:
    parser.add_argument(
        "--private",
        type=file,
        required=True,
        metavar="KEY",
        help="PKCS#8 as PEM or DER, or a raw seed or expanded key",
    )
    parser.add_argument(
        "--password-file", type=file, metavar="FILE", help="its first line decrypts the key"
    )
    parser.add_argument("--level", type=int, choices=levels, help="that of a raw seed")


def add_secret(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--secret",
        type=file,
        required=True,
        metavar="FILE",
        help="a new or empty file, for the shared secret's 32 bytes",
    )


def private_key(args: argparse.Namespace, algorithm: str, other: Path) -> tuple[Key, list[Path]]:
    """The key of `add_private_key`, and all the command's inputs, of which `other` is the last."""
    inputs = [path for path in (args.private, args.password_file, other) if path]
    check_separate(inputs)
    password = read_password(args.password_file) if args.password_file else None
    key = read_private_key(args.private, password=password, level=args.level, algorithm=algorithm)
    return key, inputs


def report(scheme: MLDSA | MLKEM, step: str, title: str) -> None:
    """The cycles of one step of the last call."""
    print(f"{title}: {scheme.steps[step]:,} Ibex cycles on the system simulation", file=sys.stderr)

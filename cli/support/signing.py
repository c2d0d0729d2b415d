"""What keygen, sign and verify share: the firmware, and the way from a file to mu."""

import argparse
import contextlib
import hashlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from kplus.api.calls import MU, Message, Mldsa
from kplus.api.files.keyfile import Key
from kplus.gen.errors import KplusError
from kplus.simulators.target import EarlGrey
from kplus.toolchain.compiler import build_ibex

SIMULATED_BYTES = 2**20  # Longer messages are hashed on this machine.
MAX_BYTES = 2**30
_PIECE = 2**14


def add_backend(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--backend",
        choices=("otbn", "ibex"),
        default="otbn",
        help="where the arithmetic runs (otbn)",
    )


def context(text: str) -> bytes:
    data = os.fsencode(text)
    if len(data) > 255:
        raise argparse.ArgumentTypeError(f"it has {len(data)} bytes, and the limit is 255")
    return data


def add_message(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--context", type=context, default=b"", metavar="TEXT", help="up to 255 bytes"
    )
    add_backend(parser)
    parser.add_argument("message", type=Path, metavar="MESSAGE", help="a file of up to 1 GiB")


def report(what: str, cycles: int) -> None:
    print(f"{what}: {cycles:,} Ibex cycles on the system simulation", file=sys.stderr)


@contextlib.contextmanager
def firmware(level: int, backend: str) -> Iterator[Mldsa]:
    with EarlGrey(build_ibex()) as ibex:
        yield Mldsa(ibex, level, backend)


def check_length(path: Path, length: int) -> None:
    if length > MAX_BYTES:
        raise KplusError(f"{path}: larger than the limit of 1 GiB for a message")


def message_mu(scheme: Mldsa, key: Key, path: Path, context: bytes) -> Message:
    """Memory stays constant however long the file is."""
    with path.open("rb") as stream:
        start = stream.read(SIMULATED_BYTES + 1)
        if len(start) <= SIMULATED_BYTES:
            pieces = (start[i : i + _PIECE] for i in range(0, len(start), _PIECE))
            mu = scheme.stream(key.public, context, pieces)
            report("hashing", scheme.stream_cycles)
            return Message(mu, form=MU)
        tr = hashlib.shake_256(key.public).digest(64)
        shake, length = (
            hashlib.shake_256(tr + bytes([0, len(context)]) + context + start),
            len(start),
        )
        while piece := stream.read(SIMULATED_BYTES):
            length += len(piece)
            check_length(path, length)
            shake.update(piece)
    print(
        "hashing: on this machine, as external mu; the simulation's limit is 1 MiB", file=sys.stderr
    )
    return Message(shake.digest(64), form=MU)

"""Reading what a user gives, from a file or from standard input."""

import os
from pathlib import Path
from typing import BinaryIO

import webencodings

from kplus.gen.errors import KplusError

MIB = 2**20
STANDARD = Path("-")  # Standard input, or standard output where a file is written.


def named(name: str | os.PathLike[str]) -> Path:
    """pathlib would shorten ./- to -, though that is how to name a file that is called so."""
    path = Path(name)
    return path.absolute() if path == STANDARD and os.fspath(name) != "-" else path


def opened(path: Path) -> BinaryIO:
    """Standard input is not opened again, which a socket or another user's pipe would refuse."""
    return os.fdopen(0, "rb", closefd=False) if path == STANDARD else path.open("rb")


def status_of(path: Path) -> os.stat_result:
    return os.fstat(0) if path == STANDARD else path.stat()


def read_whole(path: Path, mebibytes: int = 1) -> bytes:
    """Stops at the limit, so that a device or a pipe without an end is refused too."""
    with opened(path) as stream:
        data = stream.read(mebibytes * MIB + 1)
    if len(data) > mebibytes * MIB:
        raise KplusError(f"{path}: larger than the limit of {mebibytes} MiB")
    return data


def decode(data: bytes, errors: str = "replace") -> str:
    """UTF-8, or UTF-16 after a byte-order mark. A stray byte in a comment does no harm."""
    return str(webencodings.decode(data, "utf-8", errors)[0])

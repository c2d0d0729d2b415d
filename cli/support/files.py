"""Reading a small file whole, and saving a result without losing anything."""

from collections.abc import Iterable
from pathlib import Path

from kplus.gen.errors import KplusError

MAX_BYTES = 2**20


def read_small(path: Path) -> bytes:
    with path.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise KplusError(f"{path}: larger than the limit of 1 MiB")
    return data


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    """Call before the work: refuses a place that cannot, or must not, be written."""
    if path.is_dir():
        raise KplusError(f"{path}: is a directory")
    if not path.parent.is_dir():
        raise KplusError(f"{path}: there is no directory {path.parent}")
    if path.is_file():
        if any(other.exists() and path.samefile(other) for other in inputs):
            raise KplusError(f"{path}: is also an input, and would be lost")
        with path.open("rb") as stream:
            start = stream.read(2**14)
        # PEM's label, or DER's version 0 and the OID of the ML-DSA family.
        if (
            b"PRIVATE KEY-----" in start
            or bytes.fromhex("020100300b06096086480165030403") in start[:24]
        ):
            raise KplusError(f"{path}: holds a private key, which is never overwritten")

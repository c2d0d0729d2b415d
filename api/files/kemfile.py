"""The files of a ciphertext and of a shared secret."""

import zlib
from collections.abc import Sequence
from pathlib import Path

from kplus.api.calls import KEM_LEVELS
from kplus.api.files.keyblocks import raw_or_hexadecimal
from kplus.api.files.output import Kind, Output
from kplus.api.keys import level_name
from kplus.api.mlkem_keys import ciphertext_bytes, is_reduced, public_bytes
from kplus.gen.errors import KplusError
from kplus.toolchain.inputs import read_whole

_LEVELS = {ciphertext_bytes(level): level for level in KEM_LEVELS}  # By length.


def _is_public_key(data: bytes) -> bool:
    """At level 1024 the two have one length. A ciphertext all but never passes a key's check."""
    return len(data) in map(public_bytes, KEM_LEVELS) and is_reduced(data)


def read_ciphertext(path: Path, level: int) -> bytes:
    """Raw bytes, or hexadecimal. Its bytes may be anything, so only its length is checked."""
    length = ciphertext_bytes(level)
    data = raw_or_hexadecimal(read_whole(path), length)
    if len(data) != length:
        other = (
            f", as one for {level_name(_LEVELS[len(data)])} does" if len(data) in _LEVELS else ""
        )
        raise KplusError(
            f"{path}: holds {len(data):,} bytes{other}, "
            f"and a ciphertext for this {level_name(level)} key has {length:,}"
        )
    return data


def _holds_ciphertext(path: Path) -> bool:
    """A ciphertext has no structure: only its length, and bytes that look random."""
    data = read_whole(path)
    is_der = data.startswith(b"\x30\x82") and int.from_bytes(data[2:4], "big") == len(data) - 4
    looks_random = len(zlib.compress(data)) > len(data)
    return len(data) in _LEVELS and looks_random and not is_der and not _is_public_key(data)


CIPHERTEXT = Kind(
    _holds_ciphertext, "exists and is not an ML-KEM ciphertext, so it is never overwritten"
)
SECRET = Kind(
    lambda _: False,
    "exists, and a secret's file is never overwritten",
    streams=False,
    secret=True,
)


def encapsulation_outputs(
    secret: Path, ciphertext: Path, inputs: Sequence[Path]
) -> tuple[Output, Output]:
    """The places for both, if they can be written. On one stream, the secret would be sent too."""
    outputs = Output(secret, SECRET, inputs), Output(ciphertext, CIPHERTEXT, inputs)
    if outputs[0].shares_with(outputs[1]):
        raise KplusError(f"{secret}: the secret and the ciphertext need a place each")
    return outputs

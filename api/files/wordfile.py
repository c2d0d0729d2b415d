"""Files of 32-bit words, for a program's DMEM."""

import struct

from kplus.api import arguments
from kplus.api.arguments import PathName
from kplus.api.files.integers.reading import read_integers
from kplus.gen.errors import KplusError
from kplus.toolchain.inputs import read_whole


def _word(value: int) -> int:
    if not -(2**31) <= value < 2**32:
        raise ValueError("does not fit a 32-bit word")
    return value % 2**32


def words_of(data: bytes) -> list[int]:
    """Little-endian, with zeros to fill the last."""
    return [word for (word,) in struct.iter_unpack("<I", data + bytes(-len(data) % 4))]


def read_words(path: PathName) -> list[int]:
    """Integers in any form that a polynomial may have, or the bytes of a file called NAME.bin."""
    file = arguments.path("path", path)
    if file.suffix.lower() != ".bin":
        words = read_integers(file, _word).values
    elif len(data := read_whole(file)) % 4:
        raise KplusError(f"{file}: its {len(data):,} bytes are not whole 32-bit words")
    else:
        words = words_of(data)
    if not words:
        raise KplusError(f"{file}: holds no word")
    return words

"""Files of 32-bit words, for a program's DMEM."""

import re
from pathlib import Path

from kplus.api import arguments
from kplus.api.arguments import PathName
from kplus.api.files.integers.reading import read_integers
from kplus.api.protocol import unpack
from kplus.gen.errors import KplusError
from kplus.toolchain.inputs import read_whole

_HEX_DIGITS = re.compile(r"[0-9a-fA-F\s,]+")
_PADDED = re.compile(r"(?<![\w.])(?!0{7})0[0-9]{7}(?![\w.])")  # Such as 00000010.


def _word(value: int) -> int:
    if not -(2**31) <= value < 2**32:
        raise ValueError("does not fit a 32-bit word")
    return value % 2**32


def words_of(data: bytes) -> list[int]:
    """Little-endian, with zeros to fill the last."""
    return unpack(data + bytes(-len(data) % 4))


def _listed_words(path: Path) -> list[int]:
    """No count shows here that a dump without 0x was misread, so its signs are looked for."""
    layout = read_integers(path, _word)
    dumped = [line for line in layout.titles if _HEX_DIGITS.fullmatch(line.text)]
    dumped += [line for line in layout.lines if _PADDED.search(line.text)]
    if dumped:
        raise KplusError(
            f"{path}:{dumped[0].number}: this line could be hexadecimal; put 0x before such words, "
            "# before a title, and no zeros before a decimal number"
        )
    return layout.values


def read_words(path: PathName) -> list[int]:
    """Integers in any form that a polynomial may have, or the bytes of a file called NAME.bin."""
    file = arguments.path("path", path)
    if file.suffix.lower() != ".bin":
        words = _listed_words(file)
    elif len(data := read_whole(file)) % 4:
        raise KplusError(f"{file}: its {len(data):,} bytes are not whole 32-bit words")
    else:
        words = words_of(data)
    if not words:
        raise KplusError(f"{file}: holds no word")
    return words

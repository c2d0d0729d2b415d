"""OTBN's 256-bit words, made of equal lanes."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kplus.gen.errors import KplusError

WORD_BITS = 256
WORD_BYTES = 32

Tables = dict[str, list[int]]  # Constants for DMEM: the words of each, by its symbol.


def words(values: Sequence[int], bits: int) -> list[int]:
    """The values, least significant first, in as many words as they need."""
    count = WORD_BITS // bits
    rows = (values[start : start + count] for start in range(0, len(values), count))
    return [sum(value << bits * lane for lane, value in enumerate(row)) for row in rows]


def broadcast(value: int, bits: int) -> list[int]:
    """One word with the value in every lane."""
    return words([value] * (WORD_BITS // bits), bits)


@dataclass(frozen=True)
class Streams:
    """Fields of `bits` bits, packed in every lane of `lane` bits: otbn/lanes/streams.inc."""

    bits: int
    lane: int = 32

    @property
    def fields(self) -> int:
        """In a period: the fewest that fill whole lanes."""
        return self.lane // math.gcd(self.bits, self.lane)

    @property
    def words(self) -> int:
        """Of a period."""
        return self.fields * self.bits // self.lane

    def place(self, field: int) -> tuple[int, int]:
        """The word in which a field starts, and the bit of the lane."""
        return divmod(field * self.bits, self.lane)

    def straddles(self, field: int) -> bool:
        return self.place(field)[1] + self.bits > self.lane

    def cutting_mask(self, field: int, widths: Iterable[int]) -> int:
        """The first of the masks that separates the two parts of a field that straddles."""
        _, start = self.place(field)
        for width in widths:
            if start + self.bits - self.lane <= width <= start:
                return width
        raise KplusError(f"no mask cuts a field of {self.bits} bits that starts at bit {start}")

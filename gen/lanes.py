"""OTBN's 256-bit words, made of equal lanes."""

from collections.abc import Sequence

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

"""The syntax of a polynomial file: its integers, and the lists or lines that they stand in."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from kplus.gen.errors import KplusError
from kplus.gen.ring import Ring

_INTEGER = re.compile(r"([+-]?)(?:0[xX]([0-9a-fA-F]+)|([0-9]+))")
# A bracket, a value left out between two commas of a line, or anything else up to a separator.
_TOKEN = re.compile(r"[\[\]]|(?<=[^\s,\[]),(?:[ \t]*,)+(?=[ \t]*[^\s,\]])|[^\s,\[\]]+")
_DEEPEST = 8


class Line(NamedTuple):
    number: int
    text: str
    values: list[int]


@dataclass
class Bracket:
    """A list, and the place where it opens."""

    place: str
    items: list["int | Bracket"] = field(default_factory=list)


class Parsed(NamedTuple):
    lines: list[Line]  # Every line, with the integers on it.
    outermost: Bracket | None  # The same integers by list, if the file is one.


def _integer(word: str, q: int, bound: int) -> int:
    """Raises ValueError with what is wrong with the word."""
    if not (number := _INTEGER.fullmatch(word)):
        raise ValueError("is not an integer (decimal or 0x, separated by whitespace or commas)")
    sign, hexadecimal, decimal = number.groups()
    # Twelve digits are already too many, and int() refuses thousands.
    digits = (hexadecimal or decimal).lstrip("0")[:12]
    value = int(f"{sign}0{digits}", 16 if hexadecimal else 10)
    if abs(value) >= q:
        raise ValueError(f"is outside (-q, q), for q = {q}")
    if min(value % q, -value % q) > bound:
        raise ValueError(f"is not within +-{bound} modulo q")
    return value % q


def parse(path: Path, text: str, ring: Ring, bound: int) -> Parsed:
    """Reduces the integers to [0, q). No centred one may pass `bound`."""
    lines = [Line(number, line, []) for number, line in enumerate(text.splitlines(), 1)]
    tokens = ((line, token) for line in lines for token in _TOKEN.finditer(line.text))
    outermost: Bracket | None = None
    unclosed: list[Bracket] = []
    for count, (line, token) in enumerate(tokens):
        word, place = token[0], f"{path}:{line.number}:{token.start() + 1}"
        if word.startswith(","):
            raise KplusError(f"{place}: a value is missing between two commas")
        try:
            if outermost and not unclosed:
                raise ValueError("follows the end of the list")
            if word == "[" and count == 0:
                outermost = Bracket(place)
                unclosed.append(outermost)
            elif word == "[" and unclosed:
                if len(unclosed) == _DEEPEST:
                    raise ValueError("is nested too deeply")
                inner = Bracket(place)
                unclosed[-1].items.append(inner)
                unclosed.append(inner)
            elif word == "]" and unclosed:
                unclosed.pop()
            else:
                line.values.append(_integer(word, ring.q, bound))
                if unclosed:
                    unclosed[-1].items.append(line.values[-1])
        except ValueError as problem:
            shown = word if len(word) <= 24 else f"{word[:21]}..."
            raise KplusError(f"{place}: {shown!r} {problem}") from None
    if unclosed:
        raise KplusError(f"{path}: the list has no closing ]")
    return Parsed(lines, outermost)

"""A file's integers, and the lists or lines that they stand in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

# Gives the value to keep for an integer, or raises ValueError with why it is out of range.
Check = Callable[[int], int]


class Line(NamedTuple):
    number: int
    text: str
    values: list[int]


@dataclass
class Bracket:
    """A list, and the place where it opens."""

    place: str
    items: list["int | Bracket"] = field(default_factory=list)

    def flattened(self) -> list[int]:
        parts = (item.flattened() if isinstance(item, Bracket) else [item] for item in self.items)
        return [value for part in parts for value in part]


class Layout(NamedTuple):
    lines: list[Line]  # Those below the title. Only a table's have their values.
    outermost: Bracket | None = None  # If the file is a list or an array.
    titles: Sequence[Line] = ()  # The lines of text above the values.

    @property
    def values(self) -> list[int]:
        """In reading order."""
        if self.outermost:
            return self.outermost.flattened()
        return [value for line in self.lines for value in line.values]

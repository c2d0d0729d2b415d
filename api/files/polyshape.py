"""The shape that a polynomial file's lists or lines give it.

The integers are taken in reading order, n at a time. These checks refuse a file whose layout
says something else, and find how many polynomials it puts in each row.
"""

import collections
import itertools
from collections.abc import Sequence
from pathlib import Path

from kplus.api.files.integers.layout import Bracket, Line
from kplus.gen.errors import KplusError

_SAVED_PER_LINE = 8
# So many lines that count up are no accident, even among coefficients of -1, 0 and 1.
_INDEX_LINES = 16
_AS_LIST = "write a JSON list with one list for each polynomial"


def _saved_line(values: Sequence[int]) -> str:
    return " ".join(f"{value:7}" for value in values)


def saved_lines(poly: Sequence[int]) -> list[str]:
    """A polynomial as -o writes it."""
    return [
        _saved_line(poly[i : i + _SAVED_PER_LINE]) for i in range(0, len(poly), _SAVED_PER_LINE)
    ]


def _levels(outermost: Bracket) -> list[list[Bracket]]:
    """The lists by depth. Those of one depth must be alike."""
    levels = [[outermost]]
    while True:
        level = levels[-1]
        inner = [item for outer in level for item in outer.items if isinstance(item, Bracket)]
        for bracket in level:
            if inner and any(isinstance(item, int) for item in bracket.items):
                raise KplusError(
                    f"{bracket.place}: this list has an integer at a depth where lists stand"
                )
            if len(bracket.items) != len(level[0].items):
                raise KplusError(
                    f"{bracket.place}: the lists are ragged: this one has length "
                    f"{len(bracket.items)}, and the first at its depth has {len(level[0].items)}"
                )
        if not inner:
            return levels
        levels.append(inner)


def list_rows(outermost: Bracket, n: int) -> list[int]:
    """The number of polynomials in each row, or nothing if the lists do not form rows."""
    firsts = [level[0] for level in _levels(outermost)]
    shape = [len(first.items) for first in firsts]
    if len(shape) > 1 and shape[-1] == 1 and shape[-2] % n == 0:
        shape.pop()  # Each coefficient has a list of its own, as in a table of one column.
    *outer, length = shape
    if not outer:
        return []
    if len(outer) == 1 and length > n and length % n == 0:
        return [length // n] * outer[0]  # Each row is one flat list.
    if length != n:
        advice = "; if each starts with an index, remove it" if length in (2, n + 1) else ""
        raise KplusError(
            f"{firsts[len(outer)].place}: this list has length {length}, "
            f"and a polynomial has {n} coefficients{advice}"
        )
    if any(size != 1 for size in outer[:-2]):
        raise KplusError(
            f"{outermost.place}: {' x '.join(map(str, outer))} polynomials "
            "are neither a vector nor a matrix"
        )
    return [outer[-1]] * outer[-2] if len(outer) > 1 else []


def _steps_by(values: Sequence[int], step: int) -> bool:
    return all(after - before == step for before, after in itertools.pairwise(values))


def _check_no_index(path: Path, lines: Sequence[Line], n: int) -> None:
    """Only the start of a column is examined, so an index may run on or begin again."""
    ((width, _),) = collections.Counter(len(line.values) for line in lines).most_common(1)
    table = [line for line in lines if len(line.values) == width][:_INDEX_LINES]
    if width % n == 0:
        heading, *rest = (line.values for line in table)
        counts = rest and heading[0] in (0, 1) and _steps_by(heading, 1)
        if counts and not all(_steps_by(values, 1) for values in rest):
            raise KplusError(
                f"{path}:{table[0].number}: this line looks like a heading that numbers the "
                f"columns; remove it, or if it is a polynomial, {_AS_LIST}"
            )
    elif width > 1 and len(table) >= (2 if width > n else _INDEX_LINES):
        for number, column in enumerate(zip(*(line.values for line in table), strict=True), 1):
            # An index numbers the lines up or down, or the first coefficient of each.
            if any(_steps_by(column, step) for step in (1, -1, width - 1)):
                raise KplusError(
                    f"{path}:{table[0].number}: column {number} looks like an index column "
                    f"({column[0]}, {column[1]}, ...); remove it, or if it holds coefficients, "
                    f"{_AS_LIST}"
                )


def _size(lines: Sequence[Line]) -> int:
    return sum(len(line.values) for line in lines)


def _check_not_columns(path: Path, lines: Sequence[Line], n: int) -> None:
    """A table with a polynomial down each column, or several such tables one under another."""
    width = len(lines[0].values)
    if width == 1 or any(len(line.values) != width for line in lines):
        return
    # Taller tables with more on a line are what wrapping a large matrix gives.
    if len(lines) == n or (len(lines) % n == 0 and width < _SAVED_PER_LINE):
        raise KplusError(
            f"{path}:{lines[0].number}: {len(lines)} lines of {width} integers could be read "
            f"down the columns or along the lines; put each polynomial on one line, or {_AS_LIST}"
        )


def _check_not_ragged(path: Path, groups: Sequence[Sequence[Line]], name: str, n: int) -> None:
    """No group of about a polynomial or more may hold part of one and part of the next."""
    start = 0
    for group in groups:
        size = _size(group)
        crosses = start % n + size > n
        if size > n // 2 and crosses and (start % n or size % n):
            # If this group starts within a polynomial, an earlier one is to blame.
            culprit = next(group for group in groups if _size(group) % n)
            raise KplusError(
                f"{path}:{culprit[0].number}: this {name} has {_size(culprit)} integers, "
                f"and a polynomial has {n} coefficients"
            )
        start += size


def _rows(groups: Sequence[Sequence[Line]], n: int) -> list[int]:
    """The number of polynomials in each group, if the groups are rows of several."""
    sizes = [_size(group) for group in groups]
    if len(groups) == 1 or any(size % n for size in sizes) or max(sizes) == n:
        return []
    return [size // n for size in sizes]


def _are_saved(lines: Sequence[Line], n: int) -> bool:
    """Whether they are laid out as -o does it. A polynomial's last line may be short."""
    widths = itertools.cycle(min(_SAVED_PER_LINE, n - i) for i in range(0, n, _SAVED_PER_LINE))
    return all(
        len(line.values) == width and line.text == _saved_line(line.values)
        for line, width in zip(lines, widths, strict=False)
    )


def text_rows(path: Path, all_lines: Sequence[Line], n: int) -> list[int]:
    """As `list_rows`, where a row is a line or a block of lines between empty ones."""
    lines = [line for line in all_lines if line.values]
    if len(lines) < 2:
        return []
    runs = itertools.groupby(all_lines, lambda line: bool(line.values))
    blocks = [list(run) for filled, run in runs if filled]
    singles = [[line] for line in lines]

    if _are_saved(lines, n):
        # What -o writes is in reading order whatever its values. Joining such files leaves
        # blocks of uneven sizes, which are not rows.
        return _rows(blocks, n) if len(set(map(_size, blocks))) == 1 else []
    _check_no_index(path, lines, n)
    if any(_size(block) != n for block in blocks):
        _check_not_columns(path, lines, n)
    _check_not_ragged(path, singles, "line", n)
    # Blocks of any other size come from stray empty lines.
    if len(blocks) > 1 and all(abs(_size(block) - n) < n // 2 for block in blocks):
        _check_not_ragged(path, blocks, "block of lines", n)
    return _rows(singles, n) or _rows(blocks, n)

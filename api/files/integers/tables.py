"""Integers on lines: between white space or commas, or in the cells of CSV."""

import csv
import re
from collections.abc import Sequence

from kplus.api.files.integers.layout import Line
from kplus.api.files.integers.numerals import NUMERAL, Numerals
from kplus.gen.errors import KplusError

# Two commas in a line, with values before and after them and none between.
MISSING = r"(?<=[^\s,\[]),(?:[ \t]*+,)++(?=[ \t]*+[^\s,\]])"
MISSING_VALUE = "a value is missing between two separators"

_TOKEN = re.compile(rf"(?P<missing>{MISSING})|[^\s,]+")
_INDEX_HEADERS = ("", "i", "index", "degree", "exponent", "power")


def _read_words(line: Line, numerals: Numerals) -> None:
    for token in _TOKEN.finditer(line.text):
        if token["missing"]:
            raise KplusError(f"{numerals.place(line, token.start())}: {MISSING_VALUE}")
        line.values.append(numerals.read(line, token.start(), token[0]))


def _cells(line: Line, separator: str, numerals: Numerals) -> list[str]:
    """Without the empty ones at the end, which a spreadsheet adds."""
    try:
        (row,) = csv.reader([line.text], delimiter=separator, skipinitialspace=True)
    except csv.Error as error:
        raise KplusError(f"{numerals.path}:{line.number}: not CSV: {error}") from None
    cells = [cell.strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _only_column(names: Sequence[str], rows: Sequence[Sequence[str]]) -> int | None:
    """The column of values, if the header's other columns are notes or an index from 0."""

    def holds_values(number: int) -> bool:
        column = [row[number] for row in rows if number < len(row)]
        counts = column == [str(i) for i in range(len(rows))]
        is_index = counts and names[number].lower() in _INDEX_HEADERS
        return not is_index and any(map(NUMERAL.fullmatch, column))

    if not rows or max(map(len, rows)) > len(names) or len(names) > len(rows):
        return None
    columns = list(filter(holds_values, range(len(names))))
    return columns[0] if len(columns) == 1 else None


def _read_cells(line: Line, cells: Sequence[str], column: int | None, numerals: Numerals) -> None:
    start = 0
    for number, cell in enumerate(cells):
        start = max(start, line.text.find(cell, start))
        if cell and column in (None, number):
            line.values.append(numerals.read(line, start, cell))
        elif column is None and line.values:
            raise KplusError(f"{numerals.place(line, start)}: {MISSING_VALUE}")
        start += len(cell)


def read_table(header: Line | None, lines: Sequence[Line], numerals: Numerals) -> None:
    """Fills in the lines' values. `header` is the last line of text above them."""
    text = "\n".join(line.text for line in lines)
    separator = next((mark for mark in ";\t," if mark in text), " ")
    has_columns = header and separator != " " and separator in header.text
    if not (separator == ";" or '"' in text or has_columns):
        for line in lines:
            _read_words(line, numerals)
        return
    rows = [_cells(line, separator, numerals) for line in lines]
    names = _cells(header, separator, numerals) if header else []
    column = _only_column(names, [row for row in rows if row])
    for line, cells in zip(lines, rows, strict=True):
        _read_cells(line, cells, column, numerals)

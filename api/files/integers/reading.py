"""Telling the forms of a file of integers apart, and its title and comments from its values."""

import itertools
import re
from collections.abc import Sequence
from pathlib import Path

from numpy.lib.format import MAGIC_PREFIX

from kplus.api.files.integers.layout import Check, Layout, Line
from kplus.api.files.integers.lists import OPENING, read_lists
from kplus.api.files.integers.npy import read_array
from kplus.api.files.integers.numerals import NUMERAL, Numerals
from kplus.api.files.integers.tables import read_table
from kplus.gen.errors import KplusError
from kplus.toolchain.inputs import decode, read_whole

# After #, a spreadsheet's error and C's choice between two texts are not comments.
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|(?://|#(?!N/A|[A-Z/0]+[!?]|else|elif|if 0))[^\n]*", re.S)
_WORD = re.compile(r"""[^\s,;"'\[\]]+""")
_NO_VALUE = re.compile(r"nan?|n/a|inf|none|null|true|false|#.*", re.IGNORECASE)


def _is_title(text: str) -> bool:
    """Whether the line is mostly words, as a title or a header is and a damaged row is not."""
    if (opening := OPENING.match(text)) and not text[opening.end() :][:1].isalpha():
        return False
    words = _WORD.findall(text)
    values = sum(bool(NUMERAL.fullmatch(word) or _NO_VALUE.fullmatch(word)) for word in words)
    is_text = any(word[0].isalpha() for word in words) or not re.search(r"\d", text)
    return is_text and 2 * values <= len(words)


def _title_length(lines: Sequence[Line]) -> int:
    """If every row has a note beside it, the title ends at the first number."""
    rows = (i for i, line in enumerate(lines) if not _is_title(line.text))
    numbered = (
        i for i, x in enumerate(lines) if any(map(NUMERAL.fullmatch, _WORD.findall(x.text)))
    )
    return next(itertools.chain(rows, numbered), 0)


def read_integers(path: Path, check: Check) -> Layout:
    data = read_whole(path)
    if data.startswith(MAGIC_PREFIX):
        return Layout([], read_array(path, data, check))
    if data.startswith(b"PK\3\4"):
        raise KplusError(f"{path}: is a ZIP archive, such as .npz or .xlsx; save it as .npy or CSV")
    text = "\n".join(decode(data).splitlines())
    if "\0" in text:
        raise KplusError(f"{path}: is binary, and neither text nor NumPy's .npy")
    # A comment turns into spaces, so that every value keeps its line and column.
    text = _COMMENT.sub(lambda comment: re.sub(".", " ", comment[0]), text)
    lines = [Line(number, line, []) for number, line in enumerate(text.split("\n"), 1)]
    first = _title_length(lines)
    titles, lines = [line for line in lines[:first] if _WORD.search(line.text)], lines[first:]
    numerals = Numerals(path, lines, check)
    if opening := OPENING.match(lines[0].text):
        return Layout(lines, read_lists(lines, opening.start(1), numerals), titles)
    read_table(titles[-1] if titles else None, lines, numerals)
    return Layout(lines, None, titles)

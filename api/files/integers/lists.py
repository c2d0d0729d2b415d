"""Integers in brackets: JSON, a C initialiser, and what Python, NumPy and Sage print."""

import re
from collections.abc import Sequence

from kplus.api.files.integers.layout import Bracket, Line
from kplus.api.files.integers.numerals import Numerals
from kplus.api.files.integers.tables import MISSING, MISSING_VALUE
from kplus.gen.errors import KplusError

# A call that only wraps its argument, such as np.int64( or Sage's vector(GF(q), with its ring.
_CALL = (
    r"(?:\w+\.)?(?:array|asarray|vector|matrix|u?int\d+|float\d+)\("
    r"(?:\s*[A-Z]\w*(?:\([^()]*\))?\s*,)?"
)
_MEMBER = r"\.[A-Za-z_]\w*\s*="  # Of a C struct.
_DECLARATION = r"[^={]*="
# How a list starts, up to its first value. Group 1 leaves out a declaration before it.
OPENING = re.compile(rf"(?:{_DECLARATION})?\s*+((?:(?:{_CALL}|[\[{{(]|{_MEMBER})\s*)+)")
_TOKEN = re.compile(
    rf"""(?P<remark> dtype\s*=\s*[\w.'"<>|]+ | shape\s*=\s*\([\d,\s]*\) | {_MEMBER} )
    | (?P<bookkeeping> \([0-9][0-9.]*\) )
    | (?P<call> {_CALL} ) | (?P<opening> [\[{{(] ) | (?P<closing> [\]}})] )
    | (?P<missing> {MISSING} ) | ; | [^\s,;\[\]{{}}()]+""",
    re.VERBOSE,
)
_CLOSING = {"[": "]", "{": "}", "(": ")"}
_DEEPEST = 8


def read_lists(lines: Sequence[Line], start: int, numerals: Numerals) -> Bracket:
    """From this index of the first line. Several lists in a row count as a list of them."""
    whole = Bracket(numerals.place(lines[0], start))
    # What closes each open list or call, and the list that takes its values.
    unclosed: list[tuple[str, Bracket]] = []
    for line in lines:
        for token in _TOKEN.finditer(line.text, start if line is lines[0] else 0):
            kind, word, at = token.lastgroup, token[0], token.start()
            closing, current = unclosed[-1] if unclosed else ("", whole)
            if kind == "missing":
                raise KplusError(f"{numerals.place(line, at)}: {MISSING_VALUE}")
            if kind == "bookkeeping":
                raise numerals.refusal(line, at, word, "could be a list or a negative number")
            if kind in ("call", "opening") and len(unclosed) == _DEEPEST:
                raise numerals.refusal(line, at, word, "is nested too deeply")
            if kind == "call":
                unclosed.append((")", current))
            elif kind == "opening":
                current.items.append(inner := Bracket(numerals.place(line, at)))
                unclosed.append((_CLOSING[word], inner))
            elif word == closing:
                unclosed.pop()
            elif unclosed and kind == "closing":
                raise numerals.refusal(line, at, word, f"stands where {closing} is needed")
            elif not unclosed and word != ";":
                raise numerals.refusal(line, at, word, "follows the end of the list")
            elif unclosed and kind != "remark":
                current.items.append(numerals.read(line, at, word.strip("\"'")))
    if unclosed:
        raise KplusError(f"{numerals.path}: the list has no closing {unclosed[-1][0]}")
    first, *others = whole.items or [whole]
    return first if isinstance(first, Bracket) and not others else whole

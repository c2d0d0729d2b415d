"""One integer as text: decimal, hexadecimal, or a float that is whole and exact."""

import re
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

from kplus.api.files.integers.layout import Check, Line
from kplus.gen.errors import KplusError

NUMERAL = re.compile(
    r"""(?P<sign>[-+\N{MINUS SIGN}]?)
    (?: (?: 0x(?P<hexadecimal>[0-9a-f]+) | (?P<decimal>[0-9]+) ) (?:u?l{0,2}|l{1,2}u)
      | (?P<float> (?:[0-9]+(?:[.,][0-9]*)?|\.[0-9]+) (?:e(?P<exponent>[-+]?[0-9]{1,4}))? ) )""",
    re.IGNORECASE | re.VERBOSE,
)
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([,.'\s])[0-9]{3}(\1[0-9]{3})*([.,][0-9]+)?")
_MANTISSA = re.compile(r"[1-9][0-9]*\.?[0-9]*")
_NUMPY_DIGITS = 9  # What NumPy's repr shows of a float, unless the last of them are zeros.
_HUGE = 2**64  # Past every range. int() would be slow on thousands of digits, or refuse them.


class Numerals:
    """Reads the numbers of one file, which together show how it writes them."""

    def __init__(self, path: Path, lines: Sequence[Line], check: Check) -> None:
        self.path, self._check = path, check
        text = "\n".join(line.text for line in lines)
        mantissas = _MANTISSA.findall(text)
        digits = [len(mantissa.replace(".", "")) for mantissa in mantissas]
        self._digits = max(*digits, _NUMPY_DIGITS if "array(" in text else 1, 1)
        # With three decimals on some numbers and none on the rest, a point may mark thousands.
        decimals = {len(mantissa.partition(".")[2]) for mantissa in mantissas}
        self._point_may_group = decimals == {0, 3}
        self._is_c = "{" in text

    def place(self, line: Line, start: int) -> str:
        return f"{self.path}:{line.number}:{start + 1}"

    def refusal(self, line: Line, start: int, word: str, problem: object) -> KplusError:
        shown = word if len(word) <= 24 else f"{word[:21]}..."
        return KplusError(f"{self.place(line, start)}: {shown!r} {problem}")

    def read(self, line: Line, start: int, word: str) -> int:
        """The word that starts at this index of the line."""
        try:
            return self._check(self._integer(word))
        except ValueError as problem:
            raise self.refusal(line, start, word, problem) from None

    def _integer(self, word: str) -> int:
        numeral, grouped = NUMERAL.fullmatch(word), _GROUPED.fullmatch(word)
        if grouped and (not numeral or grouped[1] != "." or self._point_may_group):
            raise ValueError("may have a thousands separator; save the numbers without any")
        if word == "...":
            raise ValueError("stands for values that were left out; save the array with savetxt")
        if not numeral:
            raise ValueError("is not an integer (decimal, 0x, or a whole number as a float)")
        if numeral["hexadecimal"]:
            size = int(numeral["hexadecimal"], 16)
        elif self._is_c and re.fullmatch("0+([89]|[1-9][0-9]+)", numeral["decimal"] or ""):
            raise ValueError("is octal in C, and decimal elsewhere; remove its leading zeros")
        else:
            size = self._whole(numeral["decimal"] or numeral["float"], numeral["exponent"] or "")
        return size if numeral["sign"] in ("", "+") else -size

    def _whole(self, text: str, exponent: str) -> int:
        value = Decimal(text.replace(",", "."))
        if value >= _HUGE:
            return _HUGE
        if value != value.to_integral_value():
            raise ValueError("is not an integer: it has a fraction")
        # A program writes the exponent with its sign, and rounds to a fixed number of digits.
        if exponent.startswith("+") and len(str(int(value))) > self._digits:
            raise ValueError("has too few digits, and may have been rounded; save all of them")
        return int(value)

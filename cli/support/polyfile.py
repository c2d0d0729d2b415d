"""Polynomial files: integers separated by whitespace or commas, or a JSON list."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from kplus.bench.products import Poly
from kplus.cli.support.files import read_whole
from kplus.cli.support.output import Kind
from kplus.gen.errors import KplusError
from kplus.gen.firmware import centred
from kplus.gen.polymul import MATVEC_ROWS
from kplus.gen.ring import N, Q

_INTEGER = re.compile(r"([+-]?)(?:0[xX]([0-9a-fA-F]+)|([0-9]+))")
# A bracket, a value left out between two commas of a line, or anything else up to a separator.
_TOKEN = re.compile(r"[\[\]]|(?<=[^\s,\[]),(?:[ \t]*,)+(?=[ \t]*[^\s,\]])|[^\s,\[\]]+")


def _values(path: Path, text: str, bound: int) -> Iterator[int]:
    depth, closed = 0, False
    for token in _TOKEN.finditer(text):
        word, number, problem = token[0], _INTEGER.fullmatch(token[0]), None
        shown = repr(word if len(word) <= 24 else f"{word[:21]}...")
        if closed:
            problem = f"{shown} follows the end of the list"
        elif word == "[" and (depth or not text[: token.start()].strip()):
            depth += 1
        elif word == "]" and depth:
            depth -= 1
            closed = not depth
        elif word.startswith(","):
            problem = "a value is missing between two commas"
        elif not number:
            problem = (
                f"{shown} is not an integer (decimal or 0x, separated by whitespace or commas)"
            )
        else:
            sign, hexadecimal, decimal = number.groups()
            # Twelve digits are already too many, and int() refuses thousands.
            digits = (hexadecimal or decimal).lstrip("0")[:12]
            value = int(f"{sign}0{digits}", 16 if hexadecimal else 10)
            if abs(value) >= Q:
                problem = f"{shown} is outside (-q, q), for q = {Q}"
            elif min(value % Q, -value % Q) > bound:
                problem = f"{shown} is not within +-{bound} modulo q"
            else:
                yield value % Q
        if problem:
            lines = (text[: token.start()] + "?").splitlines()
            raise KplusError(f"{path}:{len(lines)}:{len(lines[-1])}: {problem}")
    if depth:
        raise KplusError(f"{path}: the list has no closing ]")


def read_polys(path: Path, most: int = 1, bound: int = Q) -> list[Poly]:
    """Up to `most` polynomials, reduced to [0, q). No centred coefficient may pass `bound`."""
    try:
        text = read_whole(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise KplusError(
            f"{path}: byte {error.start + 1} is not UTF-8; save the file as UTF-8 text"
        ) from None
    values = list(_values(path, text, bound))
    if not values or len(values) % N or len(values) > most * N:
        wanted = f"{N}" if most == 1 else f"{N} for each of up to {most} polynomials"
        raise KplusError(
            f"{path}:{max(1, len(text.splitlines()))}: the file ends after {len(values)} integers, "
            f"and needs {wanted}"
        )
    return [values[i : i + N] for i in range(0, len(values), N)]


def format_polys(polys: Sequence[Poly]) -> str:
    """Eight coefficients a line, and an empty line between polynomials."""
    return "\n".join(
        "".join(" ".join(f"{c:7}" for c in poly[i : i + 8]) + "\n" for i in range(0, N, 8))
        for poly in polys
    )


def _holds_a_product(path: Path) -> bool:
    """A key listed as bytes or 16-bit words parses too, so small values need our own layout."""
    polys = read_polys(path, MATVEC_ROWS)
    has_large_values = any(abs(centred(c)) >= 2**16 for poly in polys for c in poly)
    return (
        has_large_values
        or read_whole(path).splitlines() == format_polys(polys).encode().splitlines()
    )


POLYNOMIALS = Kind(
    _holds_a_product, "exists and does not look like a saved product, so it is never overwritten"
)

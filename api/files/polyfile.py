"""Polynomial files: integers separated by whitespace or commas, or a JSON list."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kplus.api.files import polyshape
from kplus.api.files.output import Kind
from kplus.api.files.polytext import parse
from kplus.api.files.reading import read_whole
from kplus.checks.products import Poly
from kplus.gen.dilithium.firmware import centred
from kplus.gen.errors import KplusError
from kplus.gen.polymul import MATVEC_ROWS
from kplus.gen.ring import N, Q


class Matrix(NamedTuple):
    entries: list[Poly]  # Row by row.
    row_lengths: list[int]  # Empty if the file does not mark its rows.


def read_matrix(path: Path, most: int, bound: int = Q) -> Matrix:
    """Up to `most` polynomials, reduced to [0, q). No centred coefficient may pass `bound`."""
    try:
        text = read_whole(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise KplusError(
            f"{path}: byte {error.start + 1} is not UTF-8; save the file as UTF-8 text"
        ) from None
    lines, outermost = parse(path, text, bound)
    row_lengths = polyshape.list_rows(outermost) if outermost else polyshape.text_rows(path, lines)
    values = [value for line in lines for value in line.values]
    if not values or len(values) % N or len(values) > most * N:
        wanted = f"{N}" if most == 1 else f"{N} for each of up to {most} polynomials"
        raise KplusError(
            f"{path}:{max(1, len(lines))}: the file ends after {len(values)} integers, "
            f"and needs {wanted}"
        )
    return Matrix([values[i : i + N] for i in range(0, len(values), N)], row_lengths)


def read_polys(path: Path, most: int = 1, bound: int = Q) -> list[Poly]:
    """A vector, which the file may give as one row or as one column."""
    entries, lengths = read_matrix(path, most, bound)
    if len(set(lengths)) == 1 and len(lengths) > 1 and lengths[0] > 1:
        raise KplusError(
            f"{path}: holds a matrix of {len(lengths)} x {lengths[0]} polynomials, "
            "where a vector is needed"
        )
    return entries


def format_polys(polys: Sequence[Poly]) -> str:
    """Eight coefficients a line, and an empty line between polynomials."""
    return "\n".join("\n".join(polyshape.saved_lines(poly)) + "\n" for poly in polys)


def _holds_a_product(path: Path) -> bool:
    """A key listed as bytes or 16-bit words parses too, so small values need our own layout."""
    polys = read_polys(path, MATVEC_ROWS)
    if any(abs(centred(value)) >= 2**16 for poly in polys for value in poly):
        return True
    return read_whole(path).splitlines() == format_polys(polys).encode().splitlines()


POLYNOMIALS = Kind(
    _holds_a_product, "exists and does not look like a saved product, so it is never overwritten"
)

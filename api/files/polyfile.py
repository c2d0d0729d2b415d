"""Polynomial files: n integers for each polynomial, in any form that integers/ reads."""

import functools
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kplus.api import arguments
from kplus.api.arguments import Integers, PathName
from kplus.api.files import polyshape
from kplus.api.files.integers.layout import Layout
from kplus.api.files.integers.reading import read_integers
from kplus.api.files.output import Kind, Output
from kplus.api.files.saving import save
from kplus.api.rings import DEFAULT_RING, chosen_ring, ring_of, within_bounds
from kplus.gen.dilithium.products import MATVEC_COLUMNS, MATVEC_ROWS, VECTOR_BOUND
from kplus.gen.dilithium.ring import DILITHIUM
from kplus.gen.errors import KplusError
from kplus.gen.ring import Poly, Ring, centred
from kplus.gen.rings.description import LIMITS
from kplus.gen.rings.plan import RingPlan
from kplus.toolchain.inputs import decode, read_whole

_MOST_POLYS = MATVEC_ROWS * MATVEC_COLUMNS
# Fewer numbers can have the layout of a saved product by chance, and more can be a whole matrix.
_SURELY_A_PRODUCT = range(64, MATVEC_ROWS * DILITHIUM.n + 1)
# A file with anything else, such as a title or a comment, holds more than a product.
_BARE_INTEGERS = re.compile(r"(?:[\s,\[\]]|[-+]?(?:0[xX][0-9a-fA-F]++|[0-9]++))*+")


class _Contents(NamedTuple):
    polys: list[Poly]  # In reading order.
    row_lengths: list[int]  # Empty if the file does not mark the rows of a matrix.


def _wrong_count(path: Path, layout: Layout, n: int, most: int) -> KplusError:
    count = len(layout.values)
    place = f"{path}:{layout.lines[-1].number}" if layout.lines else path
    wanted = f"{n}" if most == 1 else f"{n} for each of up to {most} polynomials"
    advice = "; if the first is a header, remove it" if count > n and count % n == 1 else ""
    if layout.titles:
        advice += f" (the {len(layout.titles)} line(s) of text above them count as a title)"
    return KplusError(f"{place}: the file ends after {count} integers, and needs {wanted}{advice}")


def _read(path: Path, ring: Ring, most: int, bound: int | None = None) -> _Contents:
    """Up to `most` polynomials, reduced to [0, q). No centred coefficient may pass `bound`."""
    layout = read_integers(path, functools.partial(arguments.coefficient, ring.q, bound or ring.q))
    n, values = ring.n, layout.values
    if layout.outermost:
        rows = polyshape.list_rows(layout.outermost, n)
    else:
        rows = polyshape.text_rows(path, layout.lines, n)
    if not values or len(values) % n or len(values) > most * n:
        raise _wrong_count(path, layout, n, most)
    return _Contents([values[i : i + n] for i in range(0, len(values), n)], rows)


def read_vector(
    path: Path, most: int = 1, bound: int | None = None, ring: Ring = DILITHIUM
) -> list[Poly]:
    """The file may give it as one row or as one column."""
    polys, lengths = _read(path, ring, most, bound)
    if len(set(lengths)) == 1 and len(lengths) > 1 and lengths[0] > 1:
        raise KplusError(
            f"{path}: holds a matrix of {len(lengths)} x {lengths[0]} polynomials, "
            "where a vector is needed"
        )
    return polys


def read_matvec(
    matrix_file: Path, vector_file: Path, ring: Ring = DILITHIUM
) -> tuple[list[list[Poly]], list[Poly]]:
    """A matrix by rows, and a vector. Rows that the file does not mark get the vector's length."""
    entries, row_lengths = _read(matrix_file, ring, _MOST_POLYS)
    vector = read_vector(vector_file, MATVEC_COLUMNS, VECTOR_BOUND, ring)
    columns = len(vector)
    for number, length in enumerate(row_lengths, 1):
        if length != columns:
            raise KplusError(
                f"{matrix_file}: the shapes do not match: row {number} has {length} column(s), "
                f"but the vector in {vector_file} has length {columns}"
            )
    rows, rest = divmod(len(entries), columns)
    if rest or rows > MATVEC_ROWS:
        raise KplusError(
            f"{matrix_file}: {len(entries)} polynomials are not 1 to {MATVEC_ROWS} rows "
            f"of {columns}, the length of {vector_file}"
        )
    return [entries[i : i + columns] for i in range(0, len(entries), columns)], vector


def read_operands(files: Sequence[Path], plan: RingPlan) -> list[Poly | list[Poly]]:
    """A ring's a and b, as `multiply` takes them. Each must be within its bounds."""
    description, operands = plan.description, list[Poly | list[Poly]]()
    terms = description.terms
    for path, bounds in zip(files, (description.a, description.b), strict=True):
        polys = read_vector(path, terms, bounds.largest, plan.ring)
        if len(polys) != terms:
            raise KplusError(f"{path}: holds {len(polys)} polynomials, and the sum needs {terms}")
        for poly in polys:
            within_bounds(str(path), poly, plan.ring, bounds)
        operands.append(polys if terms > 1 else polys[0])
    return operands


def read_polynomials(path: PathName, *, ring: str | RingPlan = DEFAULT_RING) -> list[Poly]:
    """A file's polynomials in reading order, up to 56 of them, with coefficients in [0, q)."""
    return _read(arguments.path("path", path), ring_of(chosen_ring(ring)), _MOST_POLYS).polys


def format_polys(polys: Sequence[Poly]) -> str:
    """Eight coefficients a line, and an empty line between polynomials."""
    return "\n".join("\n".join(polyshape.saved_lines(poly)) + "\n" for poly in polys)


def _holds_one_saved_polynomial(path: Path, n: int) -> bool:
    """Of a ring of degree n, or of any other if its length leaves no doubt."""
    data = read_whole(path)
    words = data.split()
    if len(words) != n and len(words) not in _SURELY_A_PRODUCT:
        return False
    values = [int(word) for word in words if word.isdigit() and len(word) <= len(str(LIMITS["q"]))]
    saved = format_polys([[value % LIMITS["q"] for value in values]])
    return data.splitlines() == saved.encode().splitlines()


def _holds_a_product(n: int, path: Path) -> bool:
    """A key listed as bytes or 16-bit words parses too, so small values need our own layout."""
    if _holds_one_saved_polynomial(path, n):
        return True
    if not _BARE_INTEGERS.fullmatch(decode(read_whole(path))):
        return False
    polys = read_vector(path, MATVEC_ROWS)
    if any(abs(centred(value, DILITHIUM.q)) >= 2**16 for poly in polys for value in poly):
        return True
    return read_whole(path).splitlines() == format_polys(polys).encode().splitlines()


def products_in(ring: Ring) -> Kind:
    """The kind of output that a product in this ring is."""
    return Kind(
        functools.partial(_holds_a_product, ring.n),
        "exists and does not look like a saved product, so it is never overwritten",
    )


def write_polynomials(
    path: PathName, polynomials: Sequence[Integers], *, ring: str | RingPlan = DEFAULT_RING
) -> None:
    """Saves up to 56 polynomials as `-o` does, and replaces only what that would."""
    its_ring = ring_of(chosen_ring(ring))
    polys = arguments.polynomials("polynomials", polynomials, its_ring, _MOST_POLYS)
    output = Output(arguments.path("path", path), products_in(its_ring))
    save((output, format_polys(polys).encode()))

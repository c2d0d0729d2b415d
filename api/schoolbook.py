"""Products by their definition, against which every product of OTBN's is checked."""

from collections.abc import Sequence

import numpy as np

from kplus.gen.errors import KplusError
from kplus.gen.ring import Poly, Ring


class WrongResult(KplusError):
    """Some code and its oracle disagree."""


def confirm(agrees: bool, what: str) -> None:
    if not agrees:
        raise WrongResult(f"{what} gave a wrong result")


def negacyclic(a: Sequence[int], b: Sequence[int]) -> Poly:
    """a b modulo X^n + 1, over the integers. Every sum must fit 63 bits."""
    full = np.append(np.convolve(np.array(a, np.int64), np.array(b, np.int64)), 0)
    low, high = np.split(full, 2)
    product: Poly = (low - high).tolist()
    return product


def schoolbook(ring: Ring, a: Sequence[int], b: Sequence[int]) -> Poly:
    """a b with coefficients in [0, q), for operands in (-q, q)."""
    return [coefficient % ring.q for coefficient in negacyclic(a, b)]


def schoolbook_matvec(
    ring: Ring, matrix: Sequence[Sequence[Poly]], vector: Sequence[Poly]
) -> list[Poly]:
    rows = ([negacyclic(a, b) for a, b in zip(row, vector, strict=True)] for row in matrix)
    return [(np.sum(products, axis=0) % ring.q).tolist() for products in rows]

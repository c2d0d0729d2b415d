"""Products by their definition, against which every product of OTBN's is checked."""

from collections.abc import Sequence

import numpy as np

from kplus.gen.errors import KplusError
from kplus.gen.ring import Poly, Ring

_HALF_BITS = 15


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


def _plain(q: int, a: Sequence[int], b: Sequence[int]) -> np.typing.NDArray[np.int64]:
    """a b modulo q alone. If a sum could pass 63 bits, b is multiplied in two halves."""
    x, y = (np.array(poly, np.int64) % q for poly in (a, b))
    if len(a) * q * q < 2**63:
        return np.convolve(x, y) % q
    high, low = (np.convolve(x, half) % q for half in np.divmod(y, 2**_HALF_BITS))
    return np.array((high * 2**_HALF_BITS + low) % q, np.int64)


def schoolbook(ring: Ring, a: Sequence[int], b: Sequence[int]) -> Poly:
    """a b with coefficients in [0, q), for q up to 2^30 and n up to 2^17."""
    result, upper = np.split(_plain(ring.q, a, b), [ring.n])
    for shift, factor in enumerate(ring.wrap):
        result[shift : shift + len(upper)] += factor * upper
    product: Poly = (result % ring.q).tolist()
    return product


def schoolbook_sum(ring: Ring, a: Sequence[Sequence[int]], b: Sequence[Sequence[int]]) -> Poly:
    """The sum of the products a_j b_j."""
    products = [schoolbook(ring, x, y) for x, y in zip(a, b, strict=True)]
    total: Poly = (np.sum(products, axis=0) % ring.q).tolist()
    return total


def schoolbook_matvec(
    ring: Ring, matrix: Sequence[Sequence[Poly]], vector: Sequence[Poly]
) -> list[Poly]:
    return [schoolbook_sum(ring, row, vector) for row in matrix]

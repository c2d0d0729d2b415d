"""Karatsuba's method over k parts, as a table of the kernel's runs.

Write a(X) as the sum of X^i a_i(X^k) over i < k, and b(X) likewise. A run multiplies a sum of
parts of a by the sum of the same parts of b. The product a b is then the sum of each run's result,
taken at X^k, times a small polynomial in X.
"""

import functools
import itertools
from collections.abc import Iterator
from typing import NamedTuple

import sympy

_X = sympy.Symbol("X")


class Run(NamedTuple):
    parts: tuple[int, ...]  # Those that are summed.
    # The result is added times X^j for each j in `plus`, and subtracted so for each in `minus`.
    plus: tuple[int, ...]
    minus: tuple[int, ...]


def _pairwise(count: int, stride: int) -> Iterator[tuple[list[int], sympy.Expr]]:
    """One level, over the parts 0, stride, 2 stride and so on: each alone, and each pair.

    a_i b_j + a_j b_i is (a_i + a_j)(b_i + b_j), less the products of i and of j alone.
    """
    parts = range(0, count * stride, stride)
    for i in parts:
        yield [i], _X ** (2 * i) - sum(_X ** (i + j) for j in parts if j != i)
    for i, j in itertools.combinations(parts, 2):
        yield [i, j], _X ** (i + j)


@functools.cache
def karatsuba(parts: int) -> tuple[Run, ...]:
    """The runs, with a level for each prime factor of `parts`.

    Those with the fewest parts come first. Ibex prepares the first run and adds up the last while
    OTBN is idle, and both are then as short as they can be.
    """
    levels, stride = [], 1
    for prime in sympy.factorint(parts, multiple=True):
        levels.append(list(_pairwise(prime, stride)))
        stride *= prime
    runs = []
    for choice in itertools.product(*levels):
        summed = sorted(map(sum, itertools.product(*(indices for indices, _ in choice))))
        factor = sympy.Poly(sympy.prod(weight for _, weight in choice), _X)
        terms = sorted((int(j), int(c)) for (j,), c in factor.terms())
        plus, minus = (tuple(j for j, c in terms for _ in range(sign * c)) for sign in (1, -1))
        runs.append(Run(tuple(summed), plus, minus))
    return tuple(sorted(runs, key=lambda run: (len(run.parts), run.parts)))

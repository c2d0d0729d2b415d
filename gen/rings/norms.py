"""Bounds on the norms of a polynomial over the integers, and what they imply for a product."""

from collections.abc import Sequence
from dataclasses import dataclass

import sympy


def _root(square: int) -> int:
    """Rounded down, which is safe in a bound on an integer."""
    return int(sympy.integer_nthroot(square, 2)[0])


@dataclass(frozen=True)
class Norms:
    """Upper bounds on a polynomial's coefficients, by size."""

    largest: int  # Of any one: the infinity norm.
    total: int  # Of their sum: the 1-norm.
    squares: int  # Of the sum of their squares: the square of the Euclidean norm.

    @classmethod
    def of(cls, poly: Sequence[int]) -> "Norms":
        return cls(max(map(abs, poly)), sum(map(abs, poly)), sum(x * x for x in poly))

    def tightened(self, length: int) -> "Norms":
        """With what each bound implies for the others, given `length` coefficients."""
        largest = min(self.largest, self.total, _root(self.squares))
        total = min(self.total, length * largest, _root(length * self.squares), self.squares)
        return Norms(largest, total, min(self.squares, largest * total))

    def summed(self, count: int, length: int, cap: int | None = None) -> "Norms":
        """Those of a sum of `count` parts of the polynomial, which have `length` coefficients.

        The parts share no coefficient, so the 1-norm does not grow, and Cauchy and Schwarz bound
        the squares. Reducing the sum to at most `cap` in size makes no norm larger.
        """
        largest = count * self.largest
        return Norms(min(largest, cap or largest), self.total, count * self.squares).tightened(
            length
        )


def product_bound(a: Norms, b: Norms) -> int:
    """No coefficient of a b is larger, whether the product is plain or modulo X^n + 1."""
    return min(a.largest * b.total, a.total * b.largest, _root(a.squares * b.squares))

"""Fraction lanes: x mod q held as 2^32 x/q, so that a lane's wrap-around reduces modulo q.

A lane's noise is how far it lies from that real number. otbn/dilithium/fraction.inc has the code.
"""

from fractions import Fraction

import sympy

from kplus.gen.errors import KplusError
from kplus.gen.interval import Interval, around
from kplus.gen.ring import Ring


class FractionLanes:
    """The constants of the conversions between fraction lanes and integers.

    q = 2^23 - 2^13 + 1, so f q/2^23 = f - f/2^10 + f/2^23, which is 2^9 x plus the noise.
    """

    def __init__(self, ring: Ring) -> None:
        self.q = q = ring.q
        self.q_bits = q.bit_length()
        middle = int(sympy.multiplicity(2, q - 1))
        if (self.q_bits, q) != (23, 2**23 - 2**middle + 1):
            raise KplusError(f"fraction lanes need a q of the form 2^23 - 2^k + 1, and not {q}")
        self.middle_shift = self.q_bits - middle
        self.spare_bits = 32 - self.q_bits

        # The short conversion takes f/2^24 for f/2^23 and so loses up to half a unit. The wide one
        # adds that term twice. Each shift rounds down by less than 1.
        unit, slope = 2**self.spare_bits, Fraction(2**self.q_bits, q)
        self.bias = unit * 3 // 4
        self.wide_bias = unit // 2
        self.tolerance = Interval(unit // 2 + 1, unit - 1) * slope - self.bias
        self.wide_tolerance = Interval(2, unit - 1) * slope - self.wide_bias

        # x q_inverse mod 2^64 is the 64-bit fraction of montgomery x, too large by x/q.
        self.q_inverse = pow(q, -1, 2**64)
        self.montgomery = pow(-(2**64), -1, q)

    def fraction(self, value: int, bits: int = 64) -> int:
        """The nearest integer to 2^bits (value mod q)/q."""
        return round(Fraction(value % self.q << bits, self.q))

    def convertible(self, noise: Interval, what: str, wide: bool = False) -> Interval:
        tolerance = self.wide_tolerance if wide else self.tolerance
        return noise.within(tolerance, f"the noise of {what}")


def product_noise(multiplicands: int, error: int = 1) -> Interval:
    """After multiplying integers that add up to `multiplicands` by 64-bit fractions.

    Each fraction is off by up to `error`, the lane below spills less than its multiplicands into
    this one, and taking the upper half rounds down.
    """
    return around(Fraction(multiplicands * (error + 1), 2**32)) + Interval(-1, 0)


def add(a: Interval, b: Interval) -> Interval:
    """The noise of a sum: the lane below may carry."""
    return a + b + Interval(0, 1)


def subtract(a: Interval, b: Interval) -> Interval:
    return a - b - Interval(0, 1)


def butterfly(a: Interval, b: Interval) -> Interval:
    return add(a, b) | subtract(a, b)


def biased(noise: Interval) -> Interval:
    return add(noise, Interval(0, 0))

"""Fraction lanes: x mod q held as 2^32 x/q, so that a lane's wrap-around reduces modulo q.

A lane's noise is how far it lies from that real number. otbn/lanes/fraction.inc has the code.
"""

from fractions import Fraction

import sympy

from kplus.gen.interval import Interval, around
from kplus.gen.lanes import broadcast
from kplus.gen.ring import Q

# q = 2^23 - 2^13 + 1, so f q/2^23 = f - f/2^10 + f/2^23, which is 2^9 x plus the noise.
Q_BITS = Q.bit_length()
MIDDLE_SHIFT = Q_BITS - int(sympy.multiplicity(2, Q - 1))
SPARE_BITS = 32 - Q_BITS
Q_LANES = broadcast(Q, 32)

_UNIT = 2**SPARE_BITS
_SLOPE = Fraction(2**Q_BITS, Q)
# The short conversion takes f/2^24 for f/2^23 and so loses up to half a unit. The wide one adds
# that term twice. Each shift rounds down by less than 1.
BIAS = _UNIT * 3 // 4
WIDE_BIAS = _UNIT // 2
TOLERANCE = Interval(_UNIT // 2 + 1, _UNIT - 1) * _SLOPE - BIAS
WIDE_TOLERANCE = Interval(2, _UNIT - 1) * _SLOPE - WIDE_BIAS

# t Q_INVERSE mod 2^64 is the 64-bit fraction of MONTGOMERY t, too large by t/q.
Q_INVERSE = int(sympy.mod_inverse(Q, 2**64))
MONTGOMERY = int(sympy.mod_inverse(-(2**64), Q))


def fraction(value: int, bits: int = 64) -> int:
    """The nearest integer to 2^bits (value mod q)/q."""
    return round(Fraction(value % Q << bits, Q))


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


def convertible(noise: Interval, what: str, wide: bool = False) -> Interval:
    return noise.within(WIDE_TOLERANCE if wide else TOLERANCE, f"the noise of {what}")

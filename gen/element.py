"""Bounds on elements modulo 2^bits + 1, as otbn/kronecker_plus/element.inc holds them.

Intervals here are in units of 2^bits, so they are also the range of an element's top word.
"""

import math
from collections.abc import Sequence
from fractions import Fraction

from kplus.gen.interval import Interval, Number, around, unsigned

_IMMEDIATE_BITS = 10  # Of bn.addi and bn.subi.


def shift(x: Interval, exponent: int, bits: int) -> Interval:
    """x 2^exponent: the bits that stay below 2^bits, less those that pass it."""
    (x * 2 ** (exponent % 256)).within(around(2**255 - 1), f"a top word shifted by {exponent}")
    y: Interval = Interval(0, 1) - (x * 2 ** (exponent % bits) - Interval(0, 1)) * Fraction(
        1, 2**bits
    )
    return -y if exponent // bits % 2 else y


def spread(elements: Sequence[Interval], bits: int) -> Number:
    """The most that these can add up to in a transform, whichever sums it twiddles."""
    total = sum(x.magnitude for x in elements) + len(elements)
    twiddled = shift(around(total), 3 * bits // 4, bits).magnitude
    return sum(max(x.magnitude, twiddled) for x in elements)


def forward(elements: Sequence[Interval], bits: int) -> tuple[int, Interval]:
    """The multiple of the modulus that keeps a transform's outputs positive, and their range.

    It is added to element 0, which reaches every output without a twiddle.
    """
    outputs = elements[0] + around(spread(elements[1:], bits))
    lift = immediate(math.ceil(-outputs.low), "the multiple of the modulus")
    lifted = outputs + lift * (1 + Fraction(1, 2**bits))
    return lift, lifted.within(unsigned(32), "a transformed element's top word")


def product(a: Interval, b: Interval) -> Interval:
    """The upper half of the integer product less its lower half, which is -a b."""
    return Interval(-1, a.high * b.high)


def immediate(value: int, what: str) -> int:
    Interval(value, value).within(unsigned(_IMMEDIATE_BITS), what)
    return value

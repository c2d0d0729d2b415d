"""Compress (FIPS 203, equation 4.7) as the top bits of a fraction, with no division.

Each offset is found from every value that it must round, so none can be wrong for one of them.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from kplus.gen.interval import BoundError, Interval
from kplus.gen.mlkem.fraction import Q, fraction
from kplus.gen.mlkem.levels import ERROR_ETA

# What a message's bit adds to a coefficient of v: Decompress_1(1).
MESSAGE_STEP = (Q + 1) // 2
MOST_PLAIN_BITS = 10  # Above this d, no offset is exact without the half.
# On OTBN the lane below carries into a sum: once from each of its three terms at most.
_CARRIES = Interval(0, 3)


def _offset(bits: int, cases: Iterable[tuple[int, int]], noise: Interval) -> int:
    """The middle of the offsets that make the top bits of each fraction Compress of its integer."""
    width = 2 ** (32 - bits)
    shortfalls = []
    for held, x in cases:
        compressed = ((x % Q << bits) + Q // 2) // Q
        shortfalls.append((compressed * width - held + 2**31) % 2**32 - 2**31)
    low, high = max(shortfalls) - noise.low, min(shortfalls) + width - 1 - noise.high
    if low > high:
        raise BoundError(f"no offset makes Compress exact for d = {bits}")
    return int((low + high) // 2) % 2**32


@dataclass(frozen=True)
class Rounding:
    """Compress of x + e, for x in [0, q), from the integer y = x + e + eta_2.

    It is the top bits of y fraction(1) + offset. The fraction of 1 is too small by 0.4, and where
    that matters, y/2 is added too. A bit of the message adds the fraction of its step.
    """

    bits: int
    offset: int
    adds_half: bool


def rounding(bits: int, with_message: bool = False) -> Rounding:
    adds_half = bits > MOST_PLAIN_BITS
    cases = (
        (y * fraction(1) + adds_half * (y // 2) + fraction(step), y - ERROR_ETA + step)
        for y in range(Q + 2 * ERROR_ETA)
        for step in ((0, MESSAGE_STEP) if with_message else (0,))
    )
    return Rounding(bits, _offset(bits, cases, _CARRIES), adds_half)


def message_offset(noise: Interval) -> int:
    """For Compress_1 of a fraction with this noise. Its margin is a quarter of a step."""
    return _offset(1, ((fraction(x), x) for x in range(Q)), noise + Interval(-1, 1))

"""Kronecker+ with 16-bit lanes, for products with ML-DSA's challenge c: shifts and bounds."""

from fractions import Fraction

from kplus.gen import element, kronecker
from kplus.gen.interval import Interval, around, unsigned
from kplus.gen.lanes import broadcast
from kplus.gen.ring import N

LANE = 16
T = 8
WEIGHT = 60  # The most non-zero coefficients of c, each 1 or -1.
SMALL_BOUND = 514  # Of the other operand.
PAIRED_BOUND = 2
T1_BITS = 10

# A lane holds its value plus an offset, so that no lane borrows from the next.
OFFSET = 2 ** (LANE - 1)
PAIRED_OFFSET = OFFSET | OFFSET >> 8
T1_OFFSET = 2 ** (T1_BITS - 1)
WIDE_OFFSET = OFFSET + (OFFSET << 8)

# A sparse c makes the sums no larger than WEIGHT terms would.
PARAMETERS = kronecker.derive(LANE, T, n=N, a=1, b=-(-WEIGHT * SMALL_BOUND // N))
BITS = PARAMETERS.bits
WEIGHTS = [LANE // T * i for i in range(T)]
# c's transform carries -1/t and the largest weight's inverse, so that unweighting shifts left.
UNWEIGHTS = [max(WEIGHTS) - weight for weight in WEIGHTS]
SCALE = BITS - max(WEIGHTS) - (T.bit_length() - 1)

_row = around(Fraction(SMALL_BOUND + 1, 2**LANE))
LIFT, _values = element.forward([_row * 2**weight for weight in WEIGHTS], BITS)
# Whether a weighted row can reach its top word. If not, that stays a bare sign.
REACHES_TOP = [_row.magnitude * 2**weight >= 1 for weight in WEIGHTS]
TABLES = {"narrow_units": broadcast(1, LANE)}


def _check() -> None:
    # The end-around carry is taken back from lane 0, which must have the room.
    (around(WEIGHT * SMALL_BOUND) + OFFSET + Interval(0, 1)).within(unsigned(LANE), "a lane")
    (around(WEIGHT * PAIRED_BOUND) + (OFFSET >> 8)).within(unsigned(8), "a paired byte")
    for operand in (
        around(PAIRED_BOUND * (1 + 2**8)),
        unsigned(T1_BITS) - T1_OFFSET,
        unsigned(8),
        unsigned(8) - (OFFSET >> 8),
    ):
        operand.within(around(SMALL_BOUND), "an operand of the narrow product")
    # X = 2^(2 + 128k) sends the 256 monomials to the 256 distinct powers +-4^j. So a value of c
    # is a base-4 number with digits in {-1, 0, 1}; an odd SCALE doubles it. It is then even and
    # below 2^BITS in size, so never -1, and its residue needs no top word.
    Interval(SCALE % 2, SCALE % 2).within(Interval(1, 1), "the parity of c's scale")
    element.shift(_values, SCALE, BITS).within(around(Fraction(3, 2)), "a scaled value of c")
    sums = around(element.spread([element.product(_values, Interval(0, 1))] * T, BITS))
    (sums * 2 ** max(UNWEIGHTS)).within(around(2**254), "an unweighted top word")


_check()

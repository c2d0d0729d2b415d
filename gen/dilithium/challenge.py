"""Kronecker+ with 16-bit lanes, for products with ML-DSA's challenge c: shifts and bounds."""

from fractions import Fraction

from kplus.gen import element, kronecker
from kplus.gen.interval import Interval, around, unsigned
from kplus.gen.lanes import broadcast
from kplus.gen.ring import Ring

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


class ChallengePlan:
    """All t points make one block. Making a plan checks every bound."""

    def __init__(self, ring: Ring) -> None:
        _check_lanes()
        # A sparse c makes the sums no larger than WEIGHT terms would.
        dense_bound = -(-WEIGHT * SMALL_BOUND // ring.n)
        self.bits = bits = kronecker.derive(ring, LANE, T, a=1, b=dense_bound).bits
        self.weights = [LANE // T * i for i in range(T)]
        # c's transform carries -1/t and the largest weight's inverse, so unweighting shifts left.
        self.unweights = [max(self.weights) - weight for weight in self.weights]
        self.scale = bits - max(self.weights) - (T.bit_length() - 1)

        row = around(Fraction(SMALL_BOUND + 1, 2**LANE))
        weighted = [row * 2**weight for weight in self.weights]
        self.lift, self.values = element.forward(weighted, bits)
        # Whether a weighted row can reach its top word. If not, that stays a bare sign.
        self.reaches_top = [row.magnitude * 2**weight >= 1 for weight in self.weights]
        self.tables = {"narrow_units": broadcast(1, LANE)}
        self._check_elements()

    def _check_elements(self) -> None:
        # X = 2^(2 + 128k) sends the 256 monomials to the 256 distinct powers +-4^j. So a value of c
        # is a base-4 number with digits in {-1, 0, 1}; an odd scale doubles it. It is then even and
        # below 2^bits in size, so never -1, and its residue needs no top word.
        Interval(self.scale % 2, self.scale % 2).within(Interval(1, 1), "the parity of c's scale")
        scaled = element.shift(self.values, self.scale, self.bits)
        scaled.within(around(Fraction(3, 2)), "a scaled value of c")
        products = element.product(self.values, Interval(0, 1))
        sums = around(element.spread([products] * T, self.bits))
        (sums * 2 ** max(self.unweights)).within(around(2**254), "an unweighted top word")


def _check_lanes() -> None:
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

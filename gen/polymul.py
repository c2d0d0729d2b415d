"""Shifts, biases and tables of the full Kronecker+ product, with every bound that it needs."""

import math
from fractions import Fraction

from kplus.gen import element, kronecker
from kplus.gen.dilithium import fraction
from kplus.gen.interval import Interval, around, unsigned
from kplus.gen.lanes import broadcast
from kplus.gen.ring import N, Q

LANE = 64
BLOCKS = 4
MATVEC_ROWS = 8
MATVEC_COLUMNS = 7
VECTOR_BOUND = 2**19
# The largest coefficient in an even and in an odd lane: SNORT adds q to the odd ones.
_RING_LANES = (Q - 1, 2 * Q - 1)
_VECTOR_LANES = (Q + VECTOR_BOUND,) * 2


class Sneeze:
    """Reduces 64-bit lanes that hold `scale` c + `error`, for |c| up to `bound`."""

    field = 56  # Where the 32-bit fraction starts in a lane times the reciprocal.

    def __init__(self, bound: int, scale: int, error: Interval) -> None:
        exact = Fraction(2 ** (self.field + 32), scale * Q)
        reciprocal = round(exact)
        unit = exact / 2**self.field  # The noise of adding 1 to a lane.
        drift = (reciprocal - exact) / 2**self.field
        bias = scale * Q * (bound // Q + 1)
        # The conversion's own bias rides along, less the reciprocal's mean error.
        nudge = round((fraction.BIAS - bias * drift) / unit - Fraction(error.low + error.high, 2))
        self.lanes = (around(scale * bound) + error + bias + nudge).within(unsigned(LANE), "a lane")
        noise = self.lanes * drift + (error + nudge) * unit - Interval(0, 1) - fraction.BIAS
        self.noise = fraction.convertible(noise, "a reduced lane")
        self.bound = bound
        self.bias = bias + nudge
        self.tables = {"lane_bias": broadcast(self.bias, LANE), "reciprocal": [reciprocal]}


class Plan:
    """Block m holds the t/4 points root^(m + 4k); element i of a block starts as X^i's part."""

    def __init__(self, t: int, terms: int = 1, b_lanes: tuple[int, int] = _RING_LANES) -> None:
        self.parameters = kronecker.derive(LANE, t, a=max(_RING_LANES), b=max(b_lanes), terms=terms)
        self.t = t
        self.bits = bits = self.parameters.bits
        self.words = bits // 256
        self.size = t // BLOCKS
        # In DMEM an element keeps its top word for t = 8; otherwise a block's tops share one.
        self.element_bytes = 32 * (self.words + (t == 8))
        self.block_bytes = self.size * self.element_bytes + 32 * (t != 8)
        self.outer_shift = LANE // BLOCKS  # X^(t/4) = 2^outer_shift I^m.
        self.weights = [
            [(LANE + 2 * bits * m) // t * i for i in range(self.size)] for m in range(BLOCKS)
        ]
        # The extra 2^outer_shift keeps each shifted top inside its word. 2^bits undoes the sign
        # that the multiplication leaves.
        self.untwiddles = [
            [(bits + self.outer_shift - weight) % (2 * bits) for weight in row]
            for row in self.weights
        ]
        self.unweights = [self.outer_shift * (s + 1) for s in range(BLOCKS)]

        self.lifts: list[int] = []
        self.evaluations: list[Interval] = []
        untwiddled = sums = Interval(0, 0)
        for m in range(BLOCKS):
            outer = self._outer(m)
            weighted = [element.shift(outer, weight, bits) for weight in self.weights[m][1:]]
            lift, values = element.forward([outer, *weighted], bits)
            self.lifts.append(lift)
            self.evaluations.append(values)
            products = element.product(values, values) * terms
            sums |= products
            if t == 8:  # Karatsuba leaves a sum of five half-products in the upper half.
                products = around(5 * (values.high + 1) ** 2)
            inner = around(element.spread([products] * self.size, bits))
            for exponent in self.untwiddles[m]:
                untwiddled |= element.shift(inner, exponent, bits)

        # A block in DMEM keeps its tops in 32-bit lanes, with this added.
        self.top_offset = math.ceil(-(sums | untwiddled).low)
        (sums + self.top_offset).within(unsigned(32), "a stored top word")
        element.immediate(BLOCKS * self.top_offset, "the sum of four top offsets")

        # Like lanes meet at worst: the rearrangement inequality.
        bound = terms * N // 2 * sum(a * b for a, b in zip(_RING_LANES, b_lanes, strict=True))
        self.sneeze = Sneeze(bound, t, error=Interval(-1, 0))
        # The last shift drops its top word. That costs lane 0 the number of moduli by which the
        # shifted value exceeds the true lanes, which must be the error allowed above.
        outer_sum = around(element.spread([untwiddled] * BLOCKS, bits))
        shifted = outer_sum * Fraction(1, 2**self.outer_shift) - Interval(0, 1)
        excess = shifted + (-self.sneeze.lanes + self.sneeze.bias + around(2)) * Fraction(
            1, 2**LANE
        )
        Interval(math.ceil(excess.low), math.floor(excess.high)).within(
            Interval(-1, 0), "the moduli left by the last shift"
        )
        self.tables = {"q_lanes": fraction.Q_LANES, **self.sneeze.tables}
        self.top_offsets = broadcast(self.top_offset, 32)

    def _outer(self, m: int) -> Interval:
        """P + 2^outer_shift I^m P', for two packed rows."""
        row = Interval(0, Fraction(2 * Q, 2**32))
        if m % 2:
            return row + element.shift(row, self.outer_shift + m * self.bits // 2, self.bits)
        return row + row * ((1 - m) << self.outer_shift)


def matvec() -> Plan:
    return Plan(32, MATVEC_COLUMNS, _VECTOR_LANES)


# (v xor 2^31) - (2^31 - q) is v + q in every lane, with no carry or borrow between them.
VECTOR_TABLES = {"sign_bits": broadcast(2**31, 32), "vector_offset": broadcast(2**31 - Q, 32)}


def rsa_sneeze() -> Sneeze:
    """For one plain Kronecker substitution, with one operand shifted left by a byte."""
    return Sneeze(kronecker.derive(LANE, 1).bound, 2**8, error=Interval(0, 0))

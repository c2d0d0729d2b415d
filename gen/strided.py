"""The plan of the Kronecker+ product in strided order, with every bound that it needs."""

import math
from fractions import Fraction

from kplus.gen import element
from kplus.gen.interval import Interval, around
from kplus.gen.lanes import WORD_BITS, broadcast
from kplus.gen.polymul import BasePlan, MakeReduction, Reducer
from kplus.gen.ring import Ring
from kplus.gen.shape import Shape


class StridedPlan(BasePlan[Reducer]):
    """For otbn/kronecker_plus/strided/, whose operands are packed rows with lanes in [0, q)."""

    def __init__(self, ring: Ring, shape: Shape, reduction: MakeReduction[Reducer]) -> None:
        lanes = ring.q - 1, ring.q - 1
        super().__init__(ring, shape, reduction, lanes, lanes, terms=1, error=around(4))
        # The exponents of the divisors, before and after the outer backward butterflies.
        self.untwiddles = [[weight + self.outer_shift for weight in row] for row in self.weights]
        self.unweights = [self.outer_shift * (s - 1) for s in range(shape.blocks)]

        # A product is a difference of two halves, or for the exception a factor as it was.
        self.product_top = math.floor(max(values.high for values in self.evaluations))
        products = Interval(-1, self.product_top + 1)
        others = element.spread([products] * (shape.block_size - 1), shape.bits)
        inner = products + around(others)
        # The assembly makes the lift from an immediate, shifted by a byte.
        self.backward_lift = 256 * element.immediate(math.ceil(-inner.low / 256), "the lift")
        lifted = inner + self.backward_lift * (1 + Fraction(1, 2**shape.bits))
        self.backward_top = math.floor(lifted.high)
        for exponent in (exponent for row in self.untwiddles for exponent in row):
            room = Interval(0, 2 ** (exponent % WORD_BITS) - 1)
            lifted.within(room, f"a top word that is divided by 2^{exponent}")

        sums = around(element.spread([around(1)] * shape.blocks, shape.bits))
        for bits in self.unweights:
            self._check_last_shift(self._negated_quotient(sums, bits))

        self.tables = {
            # Block 1 subtracts its correction from 2^bits, which is -1. Block 3 adds its own.
            "correction_1": self._words(self._complement_excess(1) - 1),
            "correction_3": self._words(-self._complement_excess(3)),
            **self.reduction.tables,
        }

    def _outer(self, m: int, row: Interval) -> Interval:
        """In an odd block, the sum of the words, the correction and a flag."""
        if m % 2 == 0:
            return super()._outer(m, row)
        # Complemented, a word's last even lane keeps it from borrowing, and its last odd lane from
        # carrying, when it meets the lift or the bits that the outer shift pushes out of a word.
        pushed_out = row.high * 2**self.outer_shift
        word = Interval((2**32 - self.ring.q) * 2 ** (WORD_BITS - 64), row.high * 2**WORD_BITS)
        (word + around(pushed_out + 1)).within(Interval(0, 2**WORD_BITS), "a complemented word")
        return Interval(0, 2)

    def _complement_excess(self, m: int) -> int:
        """What G_i gains in an odd block, where even lanes are complemented instead of negated."""
        (mask,) = broadcast(2**32 - 1, 64)
        row = sum(mask << WORD_BITS * k for k in range(self.shape.words))
        return row + (row << self.outer_shift + m * self.shape.bits // 2)

    def _words(self, value: int) -> list[int]:
        """The residue as an element with no top."""
        residue = value % self.parameters.modulus
        Interval(residue, residue).within(Interval(0, 2**self.shape.bits - 1), "a correction")
        return [residue >> WORD_BITS * k & 2**WORD_BITS - 1 for k in range(self.shape.words)]

    def _negated_quotient(self, x: Interval, bits: int) -> Interval:
        """-x / 2^bits, as `finish` computes it before it drops the top."""
        if bits == 0:
            return -x
        if bits > 0:
            return Interval(0, 1) - x * Fraction(1, 2**bits)
        passing = x * (1 << -bits) - Interval(0, 1)
        # It is added to the bias's lowest word, which must take it with no carry or borrow.
        (bias,) = broadcast(self.reduction.bias, self.shape.l)
        (passing + bias).within(Interval(0, 2**WORD_BITS - 1), "the bias with a top")
        return passing * Fraction(1, 2**self.shape.bits) - Interval(0, 1)

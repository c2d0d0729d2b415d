"""Shifts, biases and tables of the full Kronecker+ product, with every bound that it needs."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Generic, Protocol, TypeVar

from kplus.gen import element, kronecker
from kplus.gen.interval import Interval, around, unsigned
from kplus.gen.lanes import Tables, broadcast
from kplus.gen.ring import Ring
from kplus.gen.shape import Shape


class Reduction(Protocol):
    """How SNEEZE turns lanes into residues modulo q. It checks its own bounds."""

    bound: int  # Of a coefficient, before it is reduced.
    bias: int  # What is added to every lane first, so that none is negative.
    lanes: Interval  # The range of a lane with that bias.
    tables: Tables


Reducer = TypeVar("Reducer", bound=Reduction)
# From the ring, l, a bound, a scale and an error: SNEEZE's reduction, for lanes of l bits that hold
# scale c + error with |c| up to the bound.
MakeReduction = Callable[[Ring, int, int, int, Interval], Reducer]


def weights(shape: Shape) -> list[list[int]]:
    """By block and element, the shift that is its weight and its outer twiddle."""
    return [
        [(shape.l + 2 * shape.bits * m) // shape.t * i for i in range(shape.block_size)]
        for m in range(shape.blocks)
    ]


def untwiddles(shape: Shape, headroom: int) -> list[list[int]]:
    """The shifts that undo `weights`, and the sign that the multiplication leaves.

    They also multiply by 2^headroom, which keeps each shifted top inside its word.
    """
    order = 2 * shape.bits
    return [[(shape.bits + headroom - weight) % order for weight in row] for row in weights(shape)]


class BasePlan(Generic[Reducer]):
    """The forward transform and the reduction, which every plan has.

    Block m holds the t/4 points root^(m + 4k); element i of a block starts as X^i's part. The plan
    is for a sum of `terms` products. `a_lanes` and `b_lanes` are the largest coefficients in an
    even and an odd lane of a packed row, and `error` is what the last shift may leave in a lane.
    """

    tables: Tables

    def __init__(
        self,
        ring: Ring,
        shape: Shape,
        reduction: MakeReduction[Reducer],
        a_lanes: tuple[int, int],
        b_lanes: tuple[int, int],
        terms: int,
        error: Interval,
    ) -> None:
        self.ring, self.shape, self.error = ring, shape, error
        self.parameters = kronecker.derive(
            ring, shape.l, shape.t, a=max(a_lanes), b=max(b_lanes), terms=terms
        )
        blocks = range(shape.blocks)
        self.outer_shift = shape.l // shape.blocks  # X^(t/4) = 2^outer_shift I^m.
        self.weights = weights(shape)
        row = Interval(0, Fraction(max(*a_lanes, *b_lanes) + 1, 2**32))
        self.outer_values = [self._outer(m, row) for m in blocks]
        forward = [self._forward(m) for m in blocks]
        self.lifts = [lift for lift, _ in forward]
        self.evaluations = [values for _, values in forward]

        # Like lanes meet at worst: the rearrangement inequality.
        bound = terms * ring.n // 2 * sum(a * b for a, b in zip(a_lanes, b_lanes, strict=True))
        self.reduction = reduction(ring, shape.l, bound, shape.t, error)

    def _outer(self, m: int, row: Interval) -> Interval:
        """The outer butterflies give P + 2^outer_shift I^m P', for two packed rows."""
        bits = self.shape.bits
        if m % 2:
            return row + element.shift(row, self.outer_shift + m * bits // 2, bits)
        return row + row * ((1 - m) << self.outer_shift)

    def _forward(self, m: int) -> tuple[int, Interval]:
        """The lift of block m, and the range of its values."""
        bits, outer = self.shape.bits, self.outer_values[m]
        weighted = [element.shift(outer, weight, bits) for weight in self.weights[m][1:]]
        return element.forward([outer, *weighted], bits)

    def _check_last_shift(self, shifted: Interval) -> None:
        """Lane 0 takes an error when the last shift drops its top word.

        That is the number of moduli by which the shifted value exceeds the true lanes.
        """
        lanes = self.reduction.lanes - self.reduction.bias + around(2)
        excess = shifted - lanes * Fraction(1, 2**self.shape.l)
        moduli = Interval(math.ceil(excess.low), math.floor(excess.high))
        moduli.within(self.error, "the moduli left by the last shift")


class Plan(BasePlan[Reducer]):
    """For operands in natural order. `b_lanes` is given if those are not as in a."""

    def __init__(
        self,
        ring: Ring,
        shape: Shape,
        reduction: MakeReduction[Reducer],
        terms: int = 1,
        b_lanes: tuple[int, int] | None = None,
    ) -> None:
        a_lanes = ring.q - 1, 2 * ring.q - 1  # SNORT adds q to the odd lanes.
        error = Interval(-1, 0)
        super().__init__(ring, shape, reduction, a_lanes, b_lanes or a_lanes, terms, error)
        bits = shape.bits
        self.headroom = self.outer_shift
        self.untwiddles = untwiddles(shape, self.headroom)
        self.unweights = [self.outer_shift * (s + 1) for s in range(shape.blocks)]

        untwiddled = sums = Interval(0, 0)
        for values, exponents in zip(self.evaluations, self.untwiddles, strict=True):
            products = element.product(values, values) * terms
            sums |= products
            if shape.karatsuba:  # It leaves a sum of five half-products in the upper half.
                products = around(5 * (values.high + 1) ** 2)
            inner = around(element.spread([products] * shape.block_size, bits))
            for exponent in exponents:
                untwiddled |= element.shift(inner, exponent, bits)

        # A block in DMEM keeps its tops in 32-bit lanes, with this added.
        self.top_offset = math.ceil(-(sums | untwiddled).low)
        (sums + self.top_offset).within(unsigned(32), "a stored top word")
        element.immediate(shape.blocks * self.top_offset, "the sum of four top offsets")

        outer_sum = around(element.spread([untwiddled] * shape.blocks, bits))
        self._check_last_shift(outer_sum * Fraction(1, 2**self.outer_shift) - Interval(0, 1))

        self.tables = {"q_lanes": broadcast(ring.q, 32), **self.reduction.tables}
        if shape.shares_tops:
            self.tables["top_offsets"] = broadcast(self.top_offset, 32)

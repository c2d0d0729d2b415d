"""The plans of the full products and of the matrix-vector product, and the reduction they share."""

from fractions import Fraction

from kplus.gen import kronecker
from kplus.gen.dilithium.fraction import FractionLanes
from kplus.gen.interval import Interval, around, unsigned
from kplus.gen.lanes import Tables, broadcast
from kplus.gen.polymul import Plan
from kplus.gen.ring import Ring
from kplus.gen.shape import Shape
from kplus.gen.strided import StridedPlan

MATVEC_ROWS = 8
MATVEC_COLUMNS = 7
VECTOR_BOUND = 2**19


class FractionReduction:
    """Reduces lanes of l bits that hold `scale` c + `error`, for |c| up to `bound`.

    A lane times a reciprocal of q holds the fraction lane of c, which is then converted.
    """

    field = 56  # Where the 32-bit fraction starts in that product.

    def __init__(self, ring: Ring, l: int, bound: int, scale: int, error: Interval) -> None:
        fractions = FractionLanes(ring)
        exact = Fraction(2 ** (self.field + 32), scale * ring.q)
        self.reciprocal = round(exact)
        unit = exact / 2**self.field  # The noise of adding 1 to a lane.
        drift = (self.reciprocal - exact) / 2**self.field
        bias = scale * ring.q * (bound // ring.q + 1)
        # The conversion's own bias rides along, less the reciprocal's mean error.
        nudge = round((fractions.bias - bias * drift) / unit - Fraction(error.low + error.high, 2))
        self.lanes = (around(scale * bound) + error + bias + nudge).within(unsigned(l), "a lane")
        noise = self.lanes * drift + (error + nudge) * unit - Interval(0, 1) - fractions.bias
        self.noise = fractions.convertible(noise, "a reduced lane")
        self.bound = bound
        self.bias = bias + nudge
        self.tables = {"lane_bias": broadcast(self.bias, l), "reciprocal": [self.reciprocal]}


def product_plan(ring: Ring, shape: Shape) -> Plan[FractionReduction]:
    return Plan(ring, shape, FractionReduction)


def strided_plan(ring: Ring, shape: Shape) -> StridedPlan[FractionReduction]:
    return StridedPlan(ring, shape, FractionReduction)


def matvec_plan(ring: Ring, shape: Shape) -> Plan[FractionReduction]:
    """For the sum of a row's products. The image adds q to every coefficient of the vector."""
    largest = ring.q + VECTOR_BOUND
    return Plan(ring, shape, FractionReduction, MATVEC_COLUMNS, (largest, largest))


def vector_tables(ring: Ring) -> Tables:
    """(v xor 2^31) - (2^31 - q) is v + q in every lane, with no carry or borrow between them."""
    return {"sign_bits": broadcast(2**31, 32), "vector_offset": broadcast(2**31 - ring.q, 32)}


def rsa_reduction(ring: Ring) -> FractionReduction:
    """For one plain Kronecker substitution at 2^64, with one operand shifted left by a byte."""
    p = kronecker.derive(ring, l=64, t=1)
    return FractionReduction(ring, p.l, p.bound, 2**8, error=Interval(0, 0))

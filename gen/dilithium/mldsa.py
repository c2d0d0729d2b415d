"""The image `mldsa`, which runs whole steps of ML-DSA: its constants, and the bounds they meet."""

from dataclasses import dataclass
from fractions import Fraction

from kplus.gen.dilithium import challenge
from kplus.gen.dilithium.challenge import ChallengePlan
from kplus.gen.dilithium.fraction import add, biased, product_noise
from kplus.gen.dilithium.ntt import Ntt
from kplus.gen.interval import Interval, around, unsigned
from kplus.gen.lanes import Tables, broadcast, words
from kplus.gen.ring import Ring

TRANSFORM_FACTOR = 5  # The mode `ntt` multiplies its results by this, and does not reduce them.
ROW_HEADROOM_BITS = 6  # A row of A y comes with coefficients below q 2^ROW_HEADROOM_BITS.
WIDE_OFFSET = challenge.WIDE_OFFSET  # Of the mode `t0`'s results.

# From FIPS 204, Table 1.
T0_BITS = 13  # d.
T1_BITS = challenge.T1_BITS
TAU = {44: 39, 65: 49, 87: 60}
ETA = {44: 2, 65: 4, 87: 2}
SECRET_BITS = {2: 3, 4: 4}  # Of a packed field, by eta.
HIGH_VALUES = {6: 44, 4: 16}  # (q - 1)/(2 gamma2), by the bits of a field of w1.


@dataclass(frozen=True)
class Decomposition:
    """Decompose with no wrap case: for r = (w + gamma2) mod q, r1 is (r - 1) div 2 gamma2, or 0."""

    q: int
    high_values: int

    unit = 128  # r is first divided by this, rounding up.
    shift = 24

    @property
    def gamma2(self) -> int:
        return (self.q - 1) // (2 * self.high_values)

    @property
    def reciprocal(self) -> int:
        return (self.unit << self.shift) // (2 * self.gamma2)

    def high(self, r: int) -> int:
        """r1, as the assembly computes it."""
        return self._product(r) >> self.shift

    def check(self) -> None:
        """`high` never falls as r rises, so the two ends of each step cover every r."""
        Interval(0, self._product(self.q - 1)).within(unsigned(32), "r times the reciprocal")
        step = 2 * self.gamma2
        for r1 in range(self.high_values):
            found = Interval(self.high(step * r1 + 1), self.high(step * (r1 + 1)))
            found.within(Interval(r1, r1), "the high bits")

    def _product(self, r: int) -> int:
        return -(-r // self.unit) * self.reciprocal


class MldsaPlan:
    """Making a plan checks every bound."""

    def __init__(self, ring: Ring) -> None:
        self.q = ring.q
        self.ntt = Ntt(ring, ROW_HEADROOM_BITS)
        self.challenge = ChallengePlan(ring)
        self.decompositions = {bits: Decomposition(ring.q, m) for bits, m in HIGH_VALUES.items()}
        # The offsets of A and B in c t1 = A + 256 B add up to q, and so need no correction.
        self.t1_offset = challenge.OFFSET + ring.q % 2**8
        self.sums_offset = (ring.q - self.t1_offset) >> 8
        self._check_products()
        self._check_key()
        self._check_commitment()

    @property
    def tables(self) -> Tables:
        lanes = self.ntt.lanes
        tables = {
            **self.ntt.transform_tables(),
            **self.ntt.inverse_tables(),
            **self.challenge.tables,
            "lane_units": broadcast(1, 32),
            "sums_offsets": broadcast(self.sums_offset, challenge.LANE),
            "t1_factor": [lanes.fraction(-(2**T0_BITS))],
        }
        for bits, parts in self.decompositions.items():
            lift = lanes.fraction(parts.gamma2, 32) + lanes.bias
            tables[f"rounding_w{bits}"] = words([lift, parts.reciprocal, 4 * parts.gamma2], 64)
        return tables

    def _check_products(self) -> None:
        weight = max(TAU.values())
        Interval(0, weight).within(Interval(0, challenge.WEIGHT), "the weight of c")
        around(2).within(around(challenge.PAIRED_BOUND), "a secret for eta = 2")
        for operand in (
            unsigned(SECRET_BITS[4]) - 4,
            unsigned(T0_BITS - 8) - 2 ** (T0_BITS - 1 - 8),
        ):
            operand.within(around(challenge.SMALL_BOUND), "an operand of the narrow product")
        for bound, offset in ((challenge.T1_OFFSET, self.t1_offset), (2, self.sums_offset)):
            lanes = around(weight * bound) + offset + Interval(0, 1)
            lanes.within(unsigned(challenge.LANE), "a lane of c t1")

    def _check_key(self) -> None:
        """A small integer times 2^spare_bits stands for its fraction."""
        lanes = self.ntt.lanes
        drift = 2**lanes.spare_bits - Fraction(2**32, self.q)
        noise = biased(self.ntt.result_noise) - Interval(0, 2)  # Two subtractions may borrow.
        for eta, bits in SECRET_BITS.items():
            lanes.convertible(noise + (-unsigned(bits) + eta) * drift, "t")
        rounded = Interval(0, self.q - 1) + (2 ** (T0_BITS - 1) - 1)
        rounded.within(unsigned(T0_BITS + T1_BITS), "t, on its way to t1")

    def _check_commitment(self) -> None:
        rebuilt = add(self.ntt.result_noise, product_noise(2 * self.q))
        lifted = add(rebuilt | self.ntt.result_noise, around(Fraction(1, 2)))
        self.ntt.lanes.convertible(lifted, "w + gamma2")
        for parts in self.decompositions.values():
            parts.check()

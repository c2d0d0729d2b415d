"""Tables of the product by the truncated NTT, and the bounds that it needs."""

from fractions import Fraction

from kplus.gen.dilithium.fraction import product_noise
from kplus.gen.dilithium.ntt import Ntt
from kplus.gen.interval import Interval, around, unsigned
from kplus.gen.lanes import Tables, broadcast, words
from kplus.gen.ring import Ring

_DEGREE = 8  # Of a residue, which is one word.
_GROUPS = 8  # Of four words, as the three outer layers leave them.


class TruncatedNtt(Ntt):
    """For otbn/dilithium/ntt/truncated.s, between the outer layers of the complete NTT."""

    def __init__(self, ring: Ring) -> None:
        super().__init__(ring)
        # A radix-4 butterfly sums two products of doubled coefficients.
        self._product = product_noise(4 * ring.q, error=2)

    def tables(self) -> Tables:
        # Adding `less_half`, which is rounded down, makes no more noise than a third layer would.
        self._check_forward(3)
        self._check_inverse(self._base_case_noise(), 1)
        less_half = (self._over(-1, 2) << 32) // self.q
        return {
            "q_lanes": broadcast(self.q, 32),
            "less_half": broadcast(less_half, 32),
            "forward_constants": self._forward_outer(),
            # Both operands are doubled, and so are the base case and two inverse layers.
            "inverse_constants": self._inverse_outer(2**5 * self.lanes.montgomery),
            "group_twiddles": [word for g in range(_GROUPS) for word in self._group(g)],
        }

    def _group(self, g: int) -> list[int]:
        """Three words: the factors of layer 5, those of layer 4, and the base cases' zetas."""
        lanes, zetas = self.lanes, self.zetas
        layer5 = zetas[16 + 2 * g], zetas[17 + 2 * g]
        factors = [zeta**power for zeta in layer5 for power in (1, 3)]
        # The inverse of a zeta is the negative of its mirror image in the same layer.
        factors += zetas[8 + g], zetas[15 - g]
        halves = [lanes.fraction(self._over(factor, 2)) for factor in factors]
        wide = [lanes.fraction(zeta * lanes.montgomery, 128) for zeta in layer5]
        return words([*halves, lanes.q_inverse], 64) + words(wide, 128)

    def _base_case_noise(self) -> Interval:
        """A limb holds twice the sum or the difference of two products' coefficients."""
        q = self.q
        doubled = Interval(0, 2 * _DEGREE * (2 * q - 1) ** 2)
        sums = (doubled + doubled).within(unsigned(64), "a sum of coefficients")
        differences = (doubled - doubled + (q << 32 | q)).within(unsigned(64), "a difference")
        # In units of 2^-64: q_inverse leaves the sum over q, a zeta is off by less than 2^-127,
        # and the limb below the fraction's may carry.
        error = sums * Fraction(1, q) + around(Fraction(differences.high, 2**63)) + around(2)
        return error * Fraction(1, 2**32) + Interval(-1, 0)

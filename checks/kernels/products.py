"""The full products."""

import functools
import random
from dataclasses import dataclass

from kplus.api.protocol import run_product
from kplus.api.schoolbook import schoolbook
from kplus.checks.kernel import Kernel
from kplus.checks.polynomials import Pair, extreme_pairs, random_poly, sparse, structured_poly
from kplus.gen.dilithium.ntt import Ntt
from kplus.gen.registry import Entry
from kplus.gen.ring import Poly, Ring


def _t8_carry(ring: Ring) -> Pair:
    """In polymul_t8's `multiply`, the top of a real part carries through 768 bits."""
    repeated = [159, 127, 255, 255, 254, 30, 159, 158] * (ring.n // 8)
    a, b = ([first, 128, 0, 0, 255, *repeated[5:]] for first in (98, 97))
    b[62] += 16
    return a, b


def _t32_h3(ring: Ring) -> Pair:
    """In polymul_t32's `backward_outer`, the top of H_3 is 8 less than the top that it replaces.

    Random inputs give about 5, and SNEEZE absorbs a stale top that is so close. Here the last 38
    coefficients make the lane below negative, and the other two shared ones make G1 negative before
    it is untwiddled. The five at even places were found by lattice reduction: they put G1 + G3
    just above twice the modulus, and coefficient 249 of the product where the least noise shows.
    """
    shared = {105: 16241, 135: 261633, **dict.fromkeys(range(218, ring.n), ring.q - 1)}
    even = {30: 128318, 46: 133068, 122: 127642, 128: 128085, 144: 132107}
    return sparse(ring, shared | even), sparse(ring, shared)


def _exceptions(ring: Ring) -> dict[str, Pair]:
    """In polymul_t32_strided, the odd blocks of 1 hold -1, which has no normal form."""
    one, ramp = sparse(ring, {0: 1}), list(range(ring.q - ring.n, ring.q))
    return {"1 * a ramp": (one, ramp), "a ramp * 1": (ramp, one), "1 * 1": (one, one)}


def _base_case_limits(ring: Ring) -> dict[str, Pair]:
    """The limits of the sum and the difference in polymul_ntt_truncated's base case.

    That holds a coefficient x as an odd number 2x in [1, 2q). So the residues modulo X^8 - zeta and
    X^8 + zeta are at their largest if every coefficient is -1/2, and at their least for 1/2.
    """
    q, zetas = ring.q, Ntt(ring).zetas[16:32]

    def with_residues(first: int, second: int) -> Pair:
        """Every coefficient is first/2 modulo each X^8 - zeta, and second/2 modulo X^8 + zeta."""
        sums = (
            sum(first * pow(zeta, -j, q) + second * pow(-zeta, -j, q) for zeta in zetas)
            for j in range(ring.n // 8)
        )
        poly = [total * pow(4 * len(zetas), -1, q) % q for total in sums for _ in range(8)]
        return poly, poly

    signs = {"largest sum": (-1, -1), "largest difference": (-1, 1), "least difference": (1, -1)}
    return {f"the base case's {name}": with_residues(*pair) for name, pair in signs.items()}


@dataclass(frozen=True)
class _Cases:
    """What the products of one ring share."""

    ring: Ring

    def oracle(self, operands: Pair) -> Poly:
        return schoolbook(self.ring, *operands)

    def uniform(self, rng: random.Random) -> Pair:
        return random_poly(self.ring, rng), random_poly(self.ring, rng)

    def structured(self, rng: random.Random) -> Pair:
        return structured_poly(self.ring, rng), structured_poly(self.ring, rng)

    def extremes(self) -> dict[str, Pair]:
        carries = {"t8_carry": _t8_carry(self.ring), "t32_h3": _t32_h3(self.ring)}
        limits = _exceptions(self.ring) | _base_case_limits(self.ring)
        return extreme_pairs(self.ring) | carries | limits


# One for each ring, so that the soak can tell that its images take the same case.
_cases = functools.cache(_Cases)


def kernel(entry: Entry) -> Kernel[Pair]:
    cases = _cases(entry.ring)
    return Kernel(
        name=entry.name,
        summary=entry.summary,
        image=entry.name,
        run=lambda machine, operands: run_product(entry, machine, *operands),
        oracle=cases.oracle,
        random_input=cases.uniform,
        structured_input=cases.structured,
        extremes=cases.extremes,
    )

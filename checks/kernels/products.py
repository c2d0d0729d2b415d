"""The full products."""

import functools
import random
from dataclasses import dataclass

from kplus.api.protocol import run_product
from kplus.api.schoolbook import schoolbook
from kplus.checks.kernel import Kernel
from kplus.checks.polynomials import Pair, extreme_pairs, random_poly, sparse, structured_poly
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
    """In polymul_t32_strided the odd blocks of the polynomial 1 are -1, which has no normal form."""
    one, ramp = sparse(ring, {0: 1}), list(range(ring.q - ring.n, ring.q))
    return {"1 * a ramp": (one, ramp), "a ramp * 1": (ramp, one), "1 * 1": (one, one)}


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
        return extreme_pairs(self.ring) | carries | _exceptions(self.ring)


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

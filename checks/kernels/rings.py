"""The ring kernel alone: one run, on any lanes whose product is within the kernel's limit."""

import math
import random

import numpy as np

from kplus.api.schoolbook import schoolbook
from kplus.api.tiling import run_kernel
from kplus.checks.kernel import Kernel
from kplus.checks.polynomials import Pair
from kplus.gen.ring import Poly, Ring
from kplus.gen.rings.plan import RingPlan


class _Cases:
    def __init__(self, plan: RingPlan) -> None:
        shape = plan.shape
        self.ring, self.length, self.limit = (
            Ring(shape.n, plan.ring.q),
            shape.operand_lanes,
            plan.limit,
        )
        self.rows = shape.t
        self.half = 2 ** (shape.lane_bits - 1)  # A lane is in [-half, half).

    def _sizes(self, rng: random.Random) -> tuple[int, int]:
        """Bounds on a and on b that keep any product within the limit. Either may fill a lane."""
        first = 1 << rng.randrange(self.half.bit_length())
        second = min(self.half, self.limit // self.length // first)
        return (first, second) if rng.getrandbits(1) else (second, first)

    def oracle(self, operands: Pair) -> Poly:
        a, b = ([*poly, *[0] * (self.ring.n - len(poly))] for poly in operands)
        return schoolbook(self.ring, a, b)

    def uniform(self, rng: random.Random) -> Pair:
        draw = np.random.default_rng(rng.getrandbits(64)).integers
        size = math.isqrt(self.limit // self.length)
        sizes = self._sizes(rng) if rng.getrandbits(1) else (size, size)
        a, b = (draw(-size, size, self.length).tolist() for size in sizes)
        return a, b

    def structured(self, rng: random.Random) -> Pair:
        """A short pattern of the ends of the range, 0 and 1, repeated up to some place."""

        def pattern(size: int) -> Poly:
            period = 1 << rng.randrange(7)
            values = rng.choices(rng.sample((-size, size - 1, 0, 0, -1, min(1, size)), 2), k=period)
            edge = rng.choice((self.length, rng.randrange(self.length)))
            return (values * (self.length // period))[:edge]

        a, b = map(pattern, self._sizes(rng))
        return a, b

    def _reaching(self, total: int, place: int) -> Pair:
        """Operands whose product has exactly `total` at X^place, and no larger coefficient."""
        size = min(self.half - 1, math.isqrt(abs(total)) // 2)
        whole, rest = divmod(abs(total), size)
        steps = [size] * (whole // size) + [whole % size]
        a, b = [0] * self.length, [0] * self.length
        for i, (x, y) in enumerate([*((step, size) for step in steps), (1, rest)]):
            wraps, j = divmod(place - i, self.length)
            a[i], b[j] = x, y * (-1 if (total < 0) != bool(wraps) else 1)
        return a, b

    def extremes(self) -> dict[str, Pair]:
        length, half = self.length, self.half
        # The first lanes of an even and an odd row. A padded kernel's product does not wrap, so
        # it cannot reach the limit there.
        first = [self.rows * lane + row for lane in range(4) for row in range(2)]
        places = [length - 1] if length < self.ring.n else [length - 1, *first]
        pairs = {
            f"{total:,} at X^{place}": self._reaching(total, place)
            for place in places
            for total in (self.limit, -self.limit)
        }
        weight = min(length, self.limit // half)
        for name, lane in (("least", -half), ("largest", half - 1)):
            for sign in (1, -1):
                pairs[f"{name} lanes by {sign}"] = [lane] * length, [sign] * weight
                pairs[f"{sign} by {name} lanes"] = [sign] * weight, [lane] * length
        return pairs | {
            "zero": ([], []),
            "zero by the least lanes": ([], [-half] * length),
            "1 by 1": ([1], [1]),
            "-1 by 1": ([-1], [1]),
            "the last power by X": ([0] * (length - 1) + [1], [0, 1]),
        }


def kernel(plan: RingPlan) -> Kernel[Pair]:
    cases, shape = _Cases(plan), plan.shape
    return Kernel(
        name=f"kernel_{plan.name}",
        summary=f"a run of shape {shape.letter}{', padded' * shape.padded}, q = {plan.ring.q}",
        image=plan.description.image,
        run=lambda machine, operands: run_kernel(plan, machine, *operands),
        oracle=cases.oracle,
        random_input=cases.uniform,
        structured_input=cases.structured,
        extremes=cases.extremes,
    )

"""Operands for a described ring: random ones, those at its bounds, and those just past them."""

import dataclasses
import math
import random
from collections.abc import Iterator

from kplus.gen.ring import Poly, Ring
from kplus.gen.rings.description import Bounds
from kplus.gen.rings.norms import Norms
from kplus.gen.rings.plan import RingPlan

Terms = list[Poly]  # An operand: one polynomial, or one for each product of a sum.


def _filled(norms: Norms, n: int, places: list[int]) -> Poly:
    """As large and as even as the norms allow on these places, the first of which take the rest."""
    size = min(norms.largest, norms.total // len(places), math.isqrt(norms.squares // len(places)))
    total, squares = norms.total - size * len(places), norms.squares - size**2 * len(places)
    raised = min(total, squares // (2 * size + 1)) if size < norms.largest else 0
    poly = [0] * n
    for number, place in enumerate(places):
        poly[place] = size + (number < raised)
    return poly


def _representable(plan: RingPlan, poly: Poly) -> Poly:
    """With q = 2^16, a lane holds q/2 only as -q/2."""
    half = 2 ** (plan.shape.lane_bits - 1)
    return [-x if x == half else x for x in poly]


def _random(bounds: Bounds, ring: Ring, rng: random.Random) -> Poly:
    norms = bounds.norms(ring)
    if (norms.total, norms.squares) == (ring.n * norms.largest, ring.n * norms.largest**2):
        return [rng.randint(-norms.largest, norms.largest) for _ in range(ring.n)]
    sizes = _filled(norms, ring.n, rng.sample(range(ring.n), ring.n))
    return [rng.choice((size, -size)) for size in sizes]


def random_operands(plan: RingPlan, rng: random.Random) -> tuple[Terms, Terms]:
    """Uniform within the largest size. If a sum is bounded too, it is about at its bound."""
    d = plan.description
    a, b = (
        [_representable(plan, _random(bounds, d.ring, rng)) for _ in range(d.terms)]
        for bounds in (d.a, d.b)
    )
    return a, b


def extreme_operands(plan: RingPlan) -> Iterator[tuple[str, Terms, Terms]]:
    """For each run, the operands that put all they may into its parts, with both signs.

    All the terms of the run's middle coefficient then have one sign, and so it is at its largest.
    """
    d, k = plan.description, plan.parts
    n = d.ring.n
    spreads = {
        f"parts {run.parts}": [i for i in range(n) if i % k in run.parts] for run in plan.runs
    }
    spreads |= {"every place": list(range(n)), "the last place": [n - 1]}
    for name, places in spreads.items():
        a, b = (_filled(bounds.norms(d.ring), n, places) for bounds in (d.a, d.b))
        for signs in ((1, 1), (1, -1), (-1, -1)):
            x, y = (
                [_representable(plan, [sign * size for size in poly])] * d.terms
                for sign, poly in zip(signs, (a, b), strict=True)
            )
            yield f"{name}, with signs {signs}", x, y


def _with_squares(squares: int, largest: int, n: int) -> Poly:
    """A polynomial with exactly this sum of squares, if greedy steps find one within n terms."""
    poly: Poly = []
    while squares and len(poly) < n:
        poly.append(min(largest, math.isqrt(squares)))
        squares -= poly[-1] ** 2
    return poly + [0] * (n - len(poly))


def _with_total(total: int, largest: int, n: int) -> Poly:
    """The most even polynomial with this 1-norm, or with the largest that n terms can have."""
    size, raised = divmod(min(total, n * largest), n)
    return [size + (i < raised) for i in range(n)]


def at_each_bound(ring: Ring, bounds: Bounds, past: int) -> dict[str, Poly]:
    """By name, polynomials with one norm `past` above its bound, where the others allow that."""
    n, allowed = ring.n, bounds.norms(ring)
    size = allowed.largest
    polys = {f"size at {at}": [(size + past) * (i == at) for i in range(n)] for at in (0, n - 1)}
    if bounds.total:
        polys["1-norm"] = _with_total(bounds.total + past, size, n)[::-1]
    if bounds.squares:
        polys["squares"] = _with_squares(bounds.squares + past, size, n)[::-1]

    def is_within(poly: Poly) -> bool:
        return not dataclasses.replace(bounds, largest=size).excess(poly)

    polys = {name: poly for name, poly in polys.items() if is_within(poly) != bool(past)}
    return polys | {f"{name}, negated": [-x for x in poly] for name, poly in polys.items()}

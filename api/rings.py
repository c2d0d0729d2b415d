"""Rings other than Dilithium's: naming or describing one, and checking its operands."""

from typing import Any

from kplus.api import arguments
from kplus.gen.dilithium.ring import DILITHIUM
from kplus.gen.errors import KplusError
from kplus.gen.ring import Poly, Ring, centred
from kplus.gen.rings import presets
from kplus.gen.rings.description import Bounds, describe
from kplus.gen.rings.plan import RingPlan, plan

DEFAULT_RING = "dilithium"
RINGS = tuple(preset.name for preset in presets.PRESETS)


def find_ring(name: str) -> RingPlan:
    """One of RINGS."""
    return plan(presets.find(arguments.choice("the ring", name, RINGS)))


def describe_ring(
    n: int = DILITHIUM.n,
    q: int = DILITHIUM.q,
    modulus: str = "x^n+1",
    *,
    a: int | None = None,
    b: int | None = None,
    a_l1: int | None = None,
    b_l1: int | None = None,
    a_squares: int | None = None,
    b_squares: int | None = None,
    name: str | None = None,
) -> RingPlan:
    """Any other ring. If no product in it can be made exact, KplusError gives the reason.

    `a` bounds the size of each coefficient of the first operand (q/2), `a_l1` the sum of those
    sizes, and `a_squares` the sum of their squares. `name` is for the files that `export` writes.
    """
    given = {"n": n, "q": q, "a": a, "b": b, "a_l1": a_l1, "b_l1": b_l1}
    given |= {"a_squares": a_squares, "b_squares": b_squares}
    numbers = {key: x if x is None else arguments.integer(key, x) for key, x in given.items()}
    return plan(describe(modulus=modulus, name=name, **numbers))


def chosen_ring(ring: object) -> RingPlan | None:
    """What the argument `ring` stands for. None is Dilithium's ring, with its own images."""
    if isinstance(ring, RingPlan):
        return ring
    name = arguments.choice("the ring", ring, (DEFAULT_RING, *RINGS))
    return None if name == DEFAULT_RING else find_ring(name)


def ring_of(chosen: RingPlan | None) -> Ring:
    return chosen.ring if chosen else DILITHIUM


def within_bounds(name: str, poly: Poly, ring: Ring, bounds: Bounds) -> Poly:
    """The polynomial, centred. Past a bound the product would be wrong, so that is refused."""
    signed = [centred(coefficient, ring.q) for coefficient in poly]
    if excess := bounds.excess(signed):
        raise KplusError(f"{name}: {excess}")
    return signed


def operand(name: str, value: Any, chosen: RingPlan, bounds: Bounds) -> list[Poly]:
    """A script's operand as its terms, centred: one polynomial, unless the ring is for a sum."""
    ring, terms = chosen.ring, chosen.description.terms
    if terms == 1:
        named = {name: value}
    else:
        polys = arguments.items(name, value, "polynomials", terms, terms)
        named = {f"{name}[{j}]": poly for j, poly in enumerate(polys)}
    return [
        within_bounds(place, arguments.polynomial(place, poly, ring), ring, bounds)
        for place, poly in named.items()
    ]

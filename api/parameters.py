"""Kronecker+'s parameters for a ring that a user describes, and the image that has them."""

from dataclasses import dataclass

from kplus.api import arguments
from kplus.gen import kronecker, registry
from kplus.gen.dilithium.ring import DILITHIUM
from kplus.gen.errors import KplusError
from kplus.gen.ring import Ring
from kplus.gen.shape import Shape

# Within these, a derivation or a sweep takes a few seconds at most.
LIMITS = {
    "l": 4096,
    "t": 4096,
    "n": 2**17,
    "q": 2**1024,
    "a": 2**1024,
    "b": 2**1024,
    "terms": 2**32,
}


@dataclass(frozen=True, repr=False)
class Derivation(kronecker.Parameters):
    image: str | None  # The method of `multiply` that has these parameters, if there is one.

    def __repr__(self) -> str:  # Python refuses to print integers as long as the modulus may be.
        return f"<Derivation for {self.ring}, l={self.l}, t={self.t}, image={self.image!r}>"


def shown_limit(limit: int) -> str:
    is_large_power = limit > 2**30 and limit.bit_count() == 1
    return f"2^{limit.bit_length() - 1}" if is_large_power else f"{limit:,}"


def kronecker_products() -> dict[str, tuple[Ring, Shape]]:
    """The images that compute one product by Kronecker+."""
    entries = registry.entries(registry.Family.PRODUCT)
    return {entry.name: (entry.ring, entry.shape) for entry in entries if entry.shape}


def _limited(name: str, value: object) -> int:
    number = arguments.integer(name, value)
    if number > LIMITS[name]:
        raise KplusError(f"{name} is past its limit of {shown_limit(LIMITS[name])}")
    return number


def derive(
    l: int = 64,
    t: int = 32,
    *,
    n: int = DILITHIUM.n,
    q: int = DILITHIUM.q,
    a: int | None = None,
    b: int | None = None,
    terms: int = 1,
) -> Derivation:
    """For lanes of l bits and t points in Z_q[X]/(X^n + 1). An invalid set raises KplusError.

    `a` and `b` bound the operands' coefficients (q - 1), and the result sums `terms` products.
    """
    ring = Ring(_limited("n", n), _limited("q", q))
    a, b = (ring.q - 1 if x is None else _limited(name, x) for name, x in (("a", a), ("b", b)))
    p = kronecker.derive(ring, _limited("l", l), _limited("t", t), a, b, _limited("terms", terms))
    images = (
        name
        for name, (its_ring, shape) in kronecker_products().items()
        if (its_ring, shape.l, shape.t, 1) == (ring, l, t, terms) and max(a, b) < ring.q
    )
    return Derivation(**vars(p), image=next(images, None))

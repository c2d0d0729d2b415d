"""A ring as its user describes it: the ring itself, and what the two operands may be."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from kplus.gen.errors import KplusError
from kplus.gen.ring import Modulus, Ring
from kplus.gen.rings.norms import Norms

MOST_PARTS = 8
IMAGE_PREFIX = "ring_"
# The most of each number. Within them, the driver's sums of squares fit 63 bits.
LIMITS = {"n": 4096, "q": 2**30, "largest": 2**30, "total": 2**42, "squares": 2**62}
_NAME = re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*")
_LONGEST_NAME = 40


class UnsupportedRing(KplusError):
    """No exact product can be built for this description."""


@dataclass(frozen=True)
class Bounds:
    """The bounds that a description names for an operand, as in Norms."""

    largest: int | None = None  # q/2 if left out, which every centred residue is within.
    total: int | None = None
    squares: int | None = None

    def norms(self, ring: Ring) -> Norms:
        """With the bounds that are not named, as far as the others imply them."""
        largest = self.largest or ring.q // 2
        total, squares = self.total or ring.n * largest, self.squares or ring.n * largest**2
        return Norms(largest, total, squares).tightened(ring.n)

    def excess(self, poly: Sequence[int]) -> str | None:
        """Which bound a centred polynomial passes, in words."""
        norms = Norms.of(poly)
        for what, norm, bound in (
            ("the largest size of a coefficient", norms.largest, self.largest),
            ("the sum of the coefficients' sizes", norms.total, self.total),
            ("the sum of the coefficients' squares", norms.squares, self.squares),
        ):
            if bound is not None and norm > bound:
                return f"{what} is {norm:,}, and the ring allows {bound:,}"
        return None

    def __str__(self) -> str:
        named = (("+-", self.largest), ("1-norm ", self.total), ("sum of squares ", self.squares))
        return ", ".join(f"{word}{bound:,}" for word, bound in named if bound) or "full"


@dataclass(frozen=True)
class Description:
    """Products a b in a ring. With `terms`, a and b are so many polynomials, and a b is a sum."""

    name: str  # It is part of file names and C identifiers.
    ring: Ring
    a: Bounds
    b: Bounds
    terms: int = 1

    @property
    def image(self) -> str:
        """The name of its image, of its files, and of its benchmark."""
        return IMAGE_PREFIX + self.name

    @property
    def function(self) -> str:
        """Its product's name in C."""
        return f"kplus_{self.image}_mul"


def _number(name: str, value: object, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise UnsupportedRing(f"{name} must be a whole number from {least} to {most:,}")
    return value


def _bounds(operand: str, *values: object) -> Bounds:
    names = {operand: "largest", f"{operand}_l1": "total", f"{operand}_squares": "squares"}
    return Bounds(
        *(
            None if value is None else _number(f"the bound {name}", value, 1, LIMITS[norm])
            for (name, norm), value in zip(names.items(), values, strict=True)
        )
    )


def parse_modulus(text: object, n: int) -> Modulus:
    """In either case, with any spaces, and with n as the letter or as its value."""
    typed = re.sub(r"\s", "", str(text)).lower().replace("\N{MINUS SIGN}", "-").replace("**", "^")
    for modulus in Modulus:
        if typed in (modulus, modulus.replace("n", str(n))):
            return modulus
    raise UnsupportedRing(f"the modulus must be one of {', '.join(Modulus)}, with n = {n}")


def describe(
    n: object,
    q: object,
    modulus: object = Modulus.NEGACYCLIC,
    *,
    a: object = None,
    b: object = None,
    a_l1: object = None,
    b_l1: object = None,
    a_squares: object = None,
    b_squares: object = None,
    name: object = None,
) -> Description:
    """From a user's values, each of which is checked."""
    degree = _number("n", n, 1, LIMITS["n"])
    ring = Ring(degree, _number("q", q, 2, LIMITS["q"]), parse_modulus(modulus, degree))
    if len(ring.wrap) > ring.n:
        raise UnsupportedRing(f"the modulus {ring.modulus} needs n of at least {len(ring.wrap)}")
    name = f"n{n}_q{q}" if name is None else name
    if not isinstance(name, str) or not _NAME.fullmatch(name) or len(name) > _LONGEST_NAME:
        raise UnsupportedRing(
            f"a ring's name is up to {_LONGEST_NAME} lower-case letters and digits. It starts with "
            "a letter, and may have single underscores inside"
        )
    return Description(
        name, ring, _bounds("a", a, a_l1, a_squares), _bounds("b", b, b_l1, b_squares)
    )

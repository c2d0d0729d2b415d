"""Counts, on paper, what each valid (l, t) would cost with a wider or narrower multiplier."""

from collections.abc import Iterator
from typing import NamedTuple

from kplus.gen.kronecker import InvalidParameters, derive
from kplus.gen.ring import Ring

MULTIPLIERS = (64, 128, 256)


class Count(NamedTuple):
    l: int
    t: int
    operand_bits: int
    multiplications: dict[int, int]  # Schoolbook, by the multiplier's width.
    additions: int  # On 256-bit words, in the butterflies and shifts of three transforms.

    def total(self, multiplier: int) -> int:
        return self.multiplications[multiplier] + self.additions


def sweep(
    ring: Ring, a: int | None = None, b: int | None = None, terms: int = 1
) -> Iterator[Count]:
    """Every valid pair with l up to 64, or up to the least l for that t."""
    for t in (2**i for i in range(8)):
        found = False
        for l in range(t, 513, t):
            if found and l > 64:
                break
            try:
                p = derive(ring, l, t, a, b, terms)
            except InvalidParameters:
                continue
            found = True
            width = p.bits + 1
            # A layer adds or subtracts each element once. The weights, and about half of each
            # layer's elements, also take a shift and a fold.
            layers = t.bit_length() - 1
            additions = 3 * -(-width // 256) * (2 * t * layers + 2 * (t - 1))
            multiplications = {bits: t * (-(-width // bits)) ** 2 for bits in MULTIPLIERS}
            yield Count(l, t, width, multiplications, additions)

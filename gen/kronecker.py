"""Kronecker+ parameters: from a ring, operand bounds, l and t to a modulus and its constants."""

from dataclasses import dataclass

import sympy

from kplus.gen.errors import KplusError
from kplus.gen.ring import Ring


class InvalidParameters(KplusError):
    """Kronecker+ does not work with these parameters."""


@dataclass(frozen=True)
class Parameters:
    """A polynomial is evaluated at the t points X = 2^(l/t) root^k, modulo 2^bits + 1."""

    ring: Ring
    l: int
    t: int
    bound: int  # Of a coefficient of the result, before it is reduced.
    least_l: int
    bits: int
    modulus: int
    root: int  # Of order t.
    weights: tuple[int, ...]
    inverse_weights: tuple[int, ...]
    t_inverse: int
    bias: int  # The least multiple of q that makes every coefficient non-negative.
    # floor(x/q) = x reciprocal >> reciprocal_shift, for every x below 2^l.
    reciprocal: int
    reciprocal_shift: int


def exact_reciprocal(q: int, bits: int) -> tuple[int, int]:
    """The least shift, and its multiplier, that divide every `bits`-bit number by q exactly."""
    worst = 2**bits // q * q - 1  # The largest input that lies just below a multiple of q.
    shift = 0
    while (-(2**shift) % q) * max(worst, q - 1) >= 2**shift:
        shift += 1
    return int(sympy.ceiling(sympy.Rational(2**shift, q))), shift


def derive(
    ring: Ring, l: int, t: int, a: int | None = None, b: int | None = None, terms: int = 1
) -> Parameters:
    """For a sum of `terms` products, with coefficients up to `a` and `b` in size (q - 1)."""
    n, q = ring.n, ring.q
    a, b = q - 1 if a is None else a, q - 1 if b is None else b
    if min(l, t, n, q - 1, a, b, terms) < 1:
        raise InvalidParameters("q must be at least 2, and every other parameter at least 1")
    if n % t:
        raise InvalidParameters(f"t = {t} does not divide n = {n}")
    if t & (t - 1):
        raise InvalidParameters(f"t = {t} is not a power of two, so it has no butterflies")
    if l % t:
        raise InvalidParameters(f"t = {t} does not divide l = {l}, so 2^(l/t) is not an integer")
    bound = terms * n * a * b
    least_l = int(sympy.integer_log(2 * bound, 2)[0]) + 1
    if l < least_l:
        raise InvalidParameters(
            f"l = {l} is too small: coefficients reach {bound:,} of either sign, "
            f"which takes l = {least_l}"
        )
    bits = l * n // t
    if bits > 2**20:
        raise InvalidParameters(f"the modulus would have {bits:,} bits; the limit is 2^20")
    modulus = 2**bits + 1

    def power_of_two(exponent: int) -> int:
        """2^bits is -1, so no power, and no inverse of one, takes a division."""
        negated, shift = divmod(exponent % (2 * bits), bits)
        return modulus - (1 << shift) if negated else 1 << shift

    reciprocal, shift = exact_reciprocal(q, l)
    return Parameters(
        ring=ring,
        l=l,
        t=t,
        bound=bound,
        least_l=least_l,
        bits=bits,
        modulus=modulus,
        root=power_of_two(2 * bits // t),
        weights=tuple(power_of_two(l // t * i) for i in range(t)),
        inverse_weights=tuple(power_of_two(-(l // t) * i) for i in range(t)),
        t_inverse=power_of_two(1 - t.bit_length()),
        bias=q * int(sympy.ceiling(sympy.Rational(bound, q))),
        reciprocal=reciprocal,
        reciprocal_shift=shift,
    )

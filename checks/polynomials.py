"""Polynomials to test with: random ones, structured ones, and the limits of a ring."""

import random
from collections.abc import Callable, Mapping

import numpy as np

from kplus.gen.ring import Poly, Ring

Pair = tuple[Poly, Poly]
Draw = Callable[[Ring, random.Random], Poly]


def sparse(ring: Ring, terms: Mapping[int, int]) -> Poly:
    """The polynomial with these coefficients by exponent."""
    return [terms.get(i, 0) for i in range(ring.n)]


def square_wave(ring: Ring, half_period: int, high: int | None = None, low: int = 0) -> Poly:
    """`high` is q - 1 unless it is given."""
    high = ring.q - 1 if high is None else high
    return [low if i // half_period % 2 else high for i in range(ring.n)]


def random_poly(ring: Ring, rng: random.Random) -> Poly:
    poly: Poly = (np.frombuffer(rng.randbytes(8 * ring.n), "<u8") % ring.q).tolist()
    return poly


def structured_poly(ring: Ring, rng: random.Random) -> Poly:
    """Few distinct values in regular places: long carries and extreme sums."""
    n, q = ring.n, ring.q
    power = 1 << rng.randrange(q.bit_length())
    values = [0, 1, q - 1, q - 1, q // 2, q // 2 + 1, power, rng.randrange(q)]
    high, low = rng.choice(values), rng.choice(values)
    match rng.randrange(5):
        case 0:
            return sparse(
                ring, {rng.randrange(n): rng.choice(values) for _ in range(rng.randint(1, 4))}
            )
        case 1:
            return square_wave(ring, 1 << rng.randrange(n.bit_length()), high, low)
        case 2:
            period = 1 << rng.randrange(1, 7)
            return rng.choices((high, low), k=period) * (n // period)
        case 3:
            edge = rng.randrange(n)
            return [high] * edge + [low] * (n - edge)
        case _:
            return rng.choices((high, low), k=n)


def structured_fields(ring: Ring, largest: int, rng: random.Random) -> Poly:
    """The same patterns, mostly of the two ends of [0, largest]."""
    values = rng.sample((0, largest, 0, largest, 1, rng.randint(0, largest)), 5)
    return [values[x % 5] for x in structured_poly(ring, rng)]


def extreme_pairs(ring: Ring) -> dict[str, Pair]:
    n, q, last = ring.n, ring.q, ring.n - 1
    zero, top, half = [0] * n, [q - 1] * n, [q // 2] * n
    pairs = {
        "all q-1": (top, top),
        "zero": (zero, zero),
        "zero times a monomial": (zero, sparse(ring, {7: q - 1})),
        f"X^{last} * X": (sparse(ring, {last: 1}), sparse(ring, {1: 1})),
        "(-1) * (-1)": (sparse(ring, {0: q - 1}), sparse(ring, {0: q - 1})),
        "a sum of exactly q": (sparse(ring, {0: 1, 1: 1}), sparse(ring, {0: 1, 1: q - 1})),
        f"a sum of q past X^{n}": (
            sparse(ring, {last - 1: 1, last: 1}),
            sparse(ring, {1: 1, 2: q - 1}),
        ),
        "multiples of q": (square_wave(ring, 1, 1, q - 1), top),
        "all q-1 times zero": (top, zero),
        "all q/2": (half, half),
        "the most negative sum": (top, [0] + [q - 1] * (n - 1)),
    }
    for half_period in (1 << i for i in range(last.bit_length())):
        wave = square_wave(ring, half_period)
        pairs[f"square waves of {half_period}"] = (wave, wave)
        pairs[f"square wave of {half_period} times all q-1"] = (wave[::-1], top)
    for i in (0, 1, 7, 8, 31, 32, n // 2, last):
        pairs[f"-X^{i} * X^{last - i}"] = (sparse(ring, {i: q - 1}), sparse(ring, {last - i: 1}))
    return pairs

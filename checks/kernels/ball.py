"""The draws from which the image `mldsa` builds a challenge, and the challenges that they make."""

import random
import struct

from kplus.checks.standard import Draws
from kplus.gen.ring import Ring


def pack_draws(draws: Draws) -> bytes:
    return b"".join(struct.pack("<I", j + 256 * sign) for j, sign in draws)


def random_draws(ring: Ring, tau: int, rng: random.Random) -> Draws:
    return [(rng.randint(0, i), rng.getrandbits(1)) for i in range(ring.n - tau, ring.n)]


def structured_draws(ring: Ring, tau: int, rng: random.Random) -> Draws:
    """Regular strides, which often land on a term that is already there."""
    start, stride = rng.randrange(ring.n), rng.choice((0, 1, 2, 3, 4, 8, 32, 64))
    signs = rng.choice(([0], [1], [0, 1], [0, 0, 1]))
    return [
        (min((start + stride * i) % ring.n, i), signs[i % len(signs)])
        for i in range(ring.n - tau, ring.n)
    ]


def extreme_draws(ring: Ring, tau: int) -> dict[str, Draws]:
    steps = range(ring.n - tau, ring.n)
    return {
        "ones at the start": [(j, 0) for j in range(tau)],
        "minus ones at the end": [(i, 1) for i in steps],
        "always position 0": [(0, i % 2) for i in steps],
        "always the last term": [(i - 1, i // 2 % 2) for i in steps],
    }

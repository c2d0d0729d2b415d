"""Products with ML-DSA's challenge: sparse, of 1 and -1, and secret until it is accepted."""

import functools
import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kplus.checks.kernel import Kernel
from kplus.checks.products import Poly, negacyclic, sparse, square_wave, structured_poly, unpack
from kplus.gen.dilithium import challenge as c
from kplus.gen.ring import N
from kplus.simulators.machine import Machine
from kplus.toolchain.images import build_image

Operands = tuple[Poly, list[Poly]]  # c, and what it multiplies in one run.


def pack_narrow(lanes: Sequence[int], offset: int) -> bytes:
    """32-bit word 8g + i holds the coefficients 16g + i and 16g + 8 + i."""
    return bytes(
        (np.array(lanes) + offset).reshape(16, 2, 8).swapaxes(1, 2).astype("<u2").tobytes()
    )


def unpack_narrow(data: bytes) -> Poly:
    lanes: Poly = np.frombuffer(data, "<u2").reshape(16, 8, 2).swapaxes(1, 2).ravel().tolist()
    return lanes


def _random_challenge(rng: random.Random) -> Poly:
    return sparse({i: rng.choice((-1, 1)) for i in rng.sample(range(N), c.WEIGHT)})


def _structured_challenge(rng: random.Random) -> Poly:
    start, stride = rng.randrange(N), rng.choice((1, 2, 4, 8, 3))
    signs = rng.choice(([1], [-1], [1, -1]))
    count = rng.choice((1, 2, 39, c.WEIGHT))
    return sparse({(start + stride * i) % N: signs[i % len(signs)] for i in range(count)})


@dataclass(frozen=True)
class _Product:
    mode: str
    low: int
    high: int
    offset: int
    count: int = 1

    def run(self, machine: Machine, operands: Operands) -> list[Poly]:
        challenge, polys = operands
        machine.hold(build_image("dilithium"))
        machine.write("poly_a", pack_narrow(challenge, c.OFFSET))
        machine.run("challenge")
        if self.mode == "t1":
            machine.run("t1_prepare")
        lanes = sum(np.array(poly) << 8 * i for i, poly in enumerate(polys))
        machine.write("poly_a", pack_narrow(np.ravel(lanes).tolist(), self.offset))
        machine.run(self.mode)
        if self.mode in ("t0", "t1"):
            return [[x - c.WIDE_OFFSET for x in unpack(machine.read("poly_b", 4 * N))]]
        product = unpack_narrow(machine.read("poly_a", 2 * N))
        if self.mode == "small":
            return [[x - c.OFFSET for x in product]]
        return [[(x >> shift & 0xFF) - (c.OFFSET >> 8) for x in product] for shift in (0, 8)]

    def uniform(self, rng: random.Random) -> Operands:
        values = range(self.low, self.high + 1)
        return _random_challenge(rng), [rng.choices(values, k=N) for _ in range(self.count)]

    def structured(self, rng: random.Random) -> Operands:
        values = rng.sample((self.low, self.high, self.low, self.high, 0, 1), 6)
        polys = [[values[x % 5] for x in structured_poly(rng)] for _ in range(self.count)]
        return _structured_challenge(rng), polys

    def extremes(self) -> dict[str, Operands]:
        challenges = {
            "60 ones": sparse(dict.fromkeys(range(c.WEIGHT), 1)),
            "60 minus ones": sparse(dict.fromkeys(range(N - c.WEIGHT, N), -1)),
            **{f"{sign} X^{i}": sparse({i: sign}) for i in (0, 8, 9, 255) for sign in (1, -1)},
            "0": [0] * N,
        }
        polys = {
            "largest": [self.high] * N,
            "smallest": [self.low] * N,
            "alternating": square_wave(1, self.high, self.low),
            "zero": [0] * N,
        }
        return {
            f"c = {name}, {kind}": (challenge, [poly, poly[::-1]][: self.count])
            for name, challenge in challenges.items()
            for kind, poly in polys.items()
        }


def _kernel(name: str, summary: str, budget: int, product: _Product) -> Kernel[Operands]:
    return Kernel(
        name=f"challenge_{name}",
        summary=summary,
        image="dilithium",
        run=product.run,
        oracle=lambda operands: list(map(functools.partial(negacyclic, operands[0]), operands[1])),
        random_input=product.uniform,
        structured_input=product.structured,
        extremes=product.extremes,
        budget=budget,
        counted=slice(-1, None),
        per=product.count,
        products=product.count,
    )


_SMALL = _Product("small", -c.SMALL_BOUND, c.SMALL_BOUND, c.OFFSET)
_PAIRED = _Product("paired", -c.PAIRED_BOUND, c.PAIRED_BOUND, c.PAIRED_OFFSET, count=2)
KERNELS = (
    _kernel("small", "c s1 or c s2, Kronecker+ with l = 16", 1_340, _SMALL),
    _kernel("small_paired", "the same for eta = 2, a polynomial of two", 670, _PAIRED),
    _kernel("t1", "c t1", 1_600, _Product("t1", 0, 2**c.T1_BITS - 1, 0)),
    _kernel("t0", "c t0", 3_050, _Product("t0", -c.OFFSET, c.OFFSET - 1, c.OFFSET)),
)

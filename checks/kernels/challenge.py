"""Products with ML-DSA's challenge: sparse, of 1 and -1, and secret until it is accepted."""

import functools
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from kplus.api.protocol import unpack
from kplus.api.schoolbook import negacyclic
from kplus.checks.kernel import Kernel
from kplus.checks.polynomials import sparse, square_wave, structured_poly
from kplus.gen.dilithium import challenge as c
from kplus.gen.registry import Entry
from kplus.gen.ring import Poly, Ring
from kplus.simulators.machine import Machine
from kplus.toolchain.artefacts import build_image

Operands = tuple[Poly, list[Poly]]  # c, and what it multiplies in one run.


def pack_narrow(lanes: Sequence[int], offset: int) -> bytes:
    """32-bit word 8g + i holds the coefficients 16g + i and 16g + 8 + i."""
    return bytes(
        (np.array(lanes) + offset).reshape(16, 2, 8).swapaxes(1, 2).astype("<u2").tobytes()
    )


def unpack_narrow(data: bytes) -> Poly:
    lanes: Poly = np.frombuffer(data, "<u2").reshape(16, 8, 2).swapaxes(1, 2).ravel().tolist()
    return lanes


def _random_challenge(ring: Ring, rng: random.Random) -> Poly:
    return sparse(ring, {i: rng.choice((-1, 1)) for i in rng.sample(range(ring.n), c.WEIGHT)})


def _structured_challenge(ring: Ring, rng: random.Random) -> Poly:
    start, stride = rng.randrange(ring.n), rng.choice((1, 2, 4, 8, 3))
    signs = rng.choice(([1], [-1], [1, -1]))
    count = rng.choice((1, 2, 39, c.WEIGHT))
    return sparse(
        ring, {(start + stride * i) % ring.n: signs[i % len(signs)] for i in range(count)}
    )


@dataclass(frozen=True)
class _Product:
    entry: Entry
    mode: str
    low: int
    high: int
    offset: int
    count: int = 1

    def run(self, machine: Machine, operands: Operands) -> list[Poly]:
        ring, (challenge, polys) = self.entry.ring, operands
        machine.hold(build_image(self.entry.name))
        machine.write("poly_a", pack_narrow(challenge, c.OFFSET))
        machine.run("challenge")
        if self.mode == "t1":
            machine.run("t1_prepare")
        lanes = sum(np.array(poly) << 8 * i for i, poly in enumerate(polys))
        machine.write("poly_a", pack_narrow(np.ravel(lanes).tolist(), self.offset))
        machine.run(self.mode)
        if self.mode in ("t0", "t1"):
            return [[x - c.WIDE_OFFSET for x in unpack(machine.read("poly_b", ring.poly_bytes))]]
        product = unpack_narrow(machine.read("poly_a", ring.poly_bytes // 2))
        if self.mode == "small":
            return [[x - c.OFFSET for x in product]]
        return [[(x >> shift & 0xFF) - (c.OFFSET >> 8) for x in product] for shift in (0, 8)]

    def uniform(self, rng: random.Random) -> Operands:
        ring, values = self.entry.ring, range(self.low, self.high + 1)
        return _random_challenge(ring, rng), [
            rng.choices(values, k=ring.n) for _ in range(self.count)
        ]

    def structured(self, rng: random.Random) -> Operands:
        ring = self.entry.ring
        values = rng.sample((self.low, self.high, self.low, self.high, 0, 1), 6)
        polys = [[values[x % 5] for x in structured_poly(ring, rng)] for _ in range(self.count)]
        return _structured_challenge(ring, rng), polys

    def extremes(self) -> dict[str, Operands]:
        ring = self.entry.ring
        challenges = {
            "60 ones": sparse(ring, dict.fromkeys(range(c.WEIGHT), 1)),
            "60 minus ones": sparse(ring, dict.fromkeys(range(ring.n - c.WEIGHT, ring.n), -1)),
            **{
                f"{sign} X^{i}": sparse(ring, {i: sign}) for i in (0, 8, 9, 255) for sign in (1, -1)
            },
            "0": [0] * ring.n,
        }
        polys = {
            "largest": [self.high] * ring.n,
            "smallest": [self.low] * ring.n,
            "alternating": square_wave(ring, 1, self.high, self.low),
            "zero": [0] * ring.n,
        }
        return {
            f"c = {name}, {kind}": (challenge, [poly, poly[::-1]][: self.count])
            for name, challenge in challenges.items()
            for kind, poly in polys.items()
        }


def _kernel(name: str, summary: str, product: _Product) -> Kernel[Operands]:
    return Kernel(
        name=f"challenge_{name}",
        summary=summary,
        image=product.entry.name,
        run=product.run,
        oracle=lambda operands: list(map(functools.partial(negacyclic, operands[0]), operands[1])),
        random_input=product.uniform,
        structured_input=product.structured,
        extremes=product.extremes,
        counted=slice(-1, None),
        per=product.count,
        products=product.count,
    )


def kernels(entry: Entry) -> Iterator[Kernel[Operands]]:
    small = _Product(entry, "small", -c.SMALL_BOUND, c.SMALL_BOUND, c.OFFSET)
    paired = _Product(entry, "paired", -c.PAIRED_BOUND, c.PAIRED_BOUND, c.PAIRED_OFFSET, count=2)
    yield _kernel("small", "c s1 or c s2, Kronecker+ with l = 16", small)
    yield _kernel("small_paired", "the same for eta = 2, a polynomial of two", paired)
    yield _kernel("t1", "c t1", _Product(entry, "t1", 0, 2**c.T1_BITS - 1, 0))
    yield _kernel("t0", "c t0", _Product(entry, "t0", -c.OFFSET, c.OFFSET - 1, c.OFFSET))

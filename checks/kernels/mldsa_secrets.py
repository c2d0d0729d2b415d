"""The steps of the image `mldsa` that multiply the challenge by a packed part of a private key."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from kplus.api.protocol import unpack
from kplus.api.schoolbook import negacyclic
from kplus.checks.kernel import Kernel
from kplus.checks.kernels import ball
from kplus.checks.kernels.challenge import unpack_narrow
from kplus.checks.polynomials import square_wave, structured_fields
from kplus.checks.standard import Draws, bit_pack, place_in_ball
from kplus.gen.dilithium import mldsa as m
from kplus.gen.registry import Entry
from kplus.gen.ring import Poly
from kplus.simulators.machine import Machine
from kplus.toolchain.artefacts import build_image

Operands = tuple[Draws, list[Poly]]  # c's draws, and the fields of what one run multiplies.


@dataclass(frozen=True)
class _Secret:
    """A field of `bits` bits, up to `largest`, is `centre` less a coefficient."""

    bits: int
    centre: int
    largest: int
    count: int = 1  # Polynomials a run.


_SECRETS = {
    "secret_eta2": _Secret(bits=3, centre=2, largest=4, count=2),
    "secret_eta4": _Secret(bits=4, centre=4, largest=15),
    "t0": _Secret(bits=13, centre=2**12, largest=2**13 - 1),
}


@dataclass(frozen=True)
class _Product:
    entry: Entry
    level: int
    mode: str | None = None  # A later run to take the product from, if not the challenge's own.

    @property
    def secret(self) -> _Secret:
        return _SECRETS[self.mode or f"secret_eta{m.ETA[self.level]}"]

    def run(self, machine: Machine, operands: Operands) -> list[Poly]:
        ring, (draws, polys) = self.entry.ring, operands
        packed = b"".join(bit_pack(fields, self.secret.bits) for fields in polys)
        machine.hold(build_image(self.entry.name))
        machine.write("poly_b", ball.pack_draws(draws))
        machine.write("poly_a", bytes(192) if self.mode else packed)
        machine.run(f"sign_challenge{self.level}")
        if self.mode:
            machine.write("poly_a", packed)
            machine.run(self.mode)
        if self.mode == "t0":
            return [[x - m.WIDE_OFFSET for x in unpack(machine.read("poly_b", ring.poly_bytes))]]
        lanes = unpack_narrow(machine.read("poly_a", ring.poly_bytes // 2))
        if self.secret.count == 1:
            return [[x - 2**15 for x in lanes]]
        return [[(x >> shift & 0xFF) - 2**7 for x in lanes] for shift in (0, 8)]

    def oracle(self, operands: Operands) -> list[Poly]:
        draws, polys = operands
        c = place_in_ball(self.entry.ring, draws)
        secrets = ([self.secret.centre - field for field in fields] for fields in polys)
        return [[-x for x in negacyclic(c, secret)] for secret in secrets]

    def uniform(self, rng: random.Random) -> Operands:
        ring, values = self.entry.ring, range(self.secret.largest + 1)
        polys = [rng.choices(values, k=ring.n) for _ in range(self.secret.count)]
        return ball.random_draws(ring, m.TAU[self.level], rng), polys

    def structured(self, rng: random.Random) -> Operands:
        ring, secret = self.entry.ring, self.secret
        polys = [structured_fields(ring, secret.largest, rng) for _ in range(secret.count)]
        return ball.structured_draws(ring, m.TAU[self.level], rng), polys

    def extremes(self) -> dict[str, Operands]:
        ring, secret = self.entry.ring, self.secret
        polys = {
            "largest": [secret.largest] * ring.n,
            "smallest": [0] * ring.n,
            "alternating": square_wave(ring, 1, secret.largest),
            "zero": [secret.centre] * ring.n,
        }
        return {
            f"{name}, {kind}": (draws, [poly, poly[::-1]][: secret.count])
            for name, draws in ball.extreme_draws(ring, m.TAU[self.level]).items()
            for kind, poly in polys.items()
        }


def _kernel(summary: str, product: _Product) -> Kernel[Operands]:
    return Kernel(
        name=f"{product.entry.name}_{product.mode or f'sign_challenge{product.level}'}",
        summary=summary,
        image=product.entry.name,
        run=product.run,
        oracle=product.oracle,
        random_input=product.uniform,
        structured_input=product.structured,
        extremes=product.extremes,
        counted=slice(-1, None),
        products=product.secret.count,
    )


def kernels(entry: Entry) -> Iterator[Kernel[Operands]]:
    for level in m.TAU:
        yield _kernel("c from its draws, and its first product", _Product(entry, level))
    yield _kernel("c times two packed secrets", _Product(entry, 87, "secret_eta2"))
    yield _kernel("c times one packed secret", _Product(entry, 65, "secret_eta4"))
    yield _kernel("c times a packed t0", _Product(entry, 87, "t0"))

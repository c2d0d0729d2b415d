"""The steps of the image `mldsa` that end a row of A y: a key's, a signer's and a verifier's."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from kplus.api.protocol import pack, unpack
from kplus.api.schoolbook import negacyclic
from kplus.checks.kernel import Kernel
from kplus.checks.kernels import ball
from kplus.checks.kernels.ntt import evaluate, interpolate, transform_extremes, unreduced
from kplus.checks.polynomials import random_poly, square_wave, structured_fields, structured_poly
from kplus.checks.standard import Draws, bit_pack, decompose, place_in_ball, power2round
from kplus.gen.dilithium import mldsa as m
from kplus.gen.registry import Entry
from kplus.gen.ring import Poly, Ring
from kplus.simulators.machine import Machine
from kplus.toolchain.artefacts import build_image

KeyRow = tuple[Poly, Poly]  # The row in the NTT domain, and the packed fields of s2.
RebuiltRow = tuple[Draws, Poly, Poly]  # c's draws, the row in the NTT domain, and t1.
Parts = tuple[Poly, bytes]  # v, and w1 as w1Encode gives it.

_W1_BITS = {44: 6, 65: 4, 87: 4}  # By level.


def _random_row(ring: Ring, rng: random.Random) -> Poly:
    return unreduced(ring, random_poly(ring, rng), m.ROW_HEADROOM_BITS, rng)


def _row_for(ring: Ring, w: Poly, addend: Poly) -> Poly:
    """The row whose inverse NTT, with the addend, is w."""
    return evaluate(ring, [x - y for x, y in zip(w, addend, strict=True)])


def _beside_steps(ring: Ring, first: int, step: int, choose: Callable[[int], int]) -> Poly:
    """Values at and next to `first` + k `step`, for the k that `choose` gives for each place."""
    steps = ring.q // step + 1
    return [(first + choose(i // 4) % steps * step + i % 4 - 1) % ring.q for i in range(ring.n)]


@dataclass(frozen=True)
class _Key:
    entry: Entry
    eta: int

    def run(self, machine: Machine, operands: KeyRow) -> tuple[bytes, bytes]:
        row, fields = operands
        machine.hold(build_image(self.entry.name))
        machine.write("poly_a", pack(self.entry.ring, row))
        machine.write("poly_b", bit_pack(fields, m.SECRET_BITS[self.eta]))
        machine.run(f"key_eta{self.eta}")
        return machine.read("poly_a", 32 * m.T0_BITS), machine.read("poly_b", 32 * m.T1_BITS)

    def oracle(self, operands: KeyRow) -> tuple[bytes, bytes]:
        ring, (row, fields) = self.entry.ring, operands
        t = [x + self.eta - field for x, field in zip(interpolate(ring, row), fields, strict=True)]
        t1, t0 = zip(*(power2round(x % ring.q, 13) for x in t), strict=True)
        return bit_pack([2**12 - x for x in t0], 13), bit_pack(t1, 10)

    def uniform(self, rng: random.Random) -> KeyRow:
        ring = self.entry.ring
        return _random_row(ring, rng), rng.choices(range(2 * self.eta + 1), k=ring.n)

    def structured(self, rng: random.Random) -> KeyRow:
        ring = self.entry.ring
        fields = structured_fields(ring, 2 ** m.SECRET_BITS[self.eta] - 1, rng)
        edges = _beside_steps(ring, 2**12, 2**13, lambda _: rng.randrange(ring.q))
        return self._giving(rng.choice((edges, structured_poly(ring, rng))), fields)

    def extremes(self) -> dict[str, KeyRow]:
        ring, largest = self.entry.ring, 2 ** m.SECRET_BITS[self.eta] - 1
        wave = square_wave(ring, 2, largest)
        inputs = {
            "t at 0 and q - 1": self._giving(square_wave(ring, 1), wave),
            "t at the steps of t1": self._giving(
                _beside_steps(ring, 2**12, 2**13, lambda k: k - 32), wave
            ),
        }
        rows = transform_extremes(ring, m.ROW_HEADROOM_BITS)
        return inputs | {name: (row, wave) for name, row in rows.items()}

    def _giving(self, t: Poly, fields: Poly) -> KeyRow:
        return _row_for(self.entry.ring, t, [self.eta - field for field in fields]), fields


@dataclass(frozen=True)
class _Commit:
    entry: Entry
    bits: int

    @property
    def gamma2(self) -> int:
        return (self.entry.ring.q - 1) // {6: 88, 4: 32}[self.bits]

    def run(self, machine: Machine, row: Poly, step: str = "commit") -> Parts:
        ring = self.entry.ring
        machine.hold(build_image(self.entry.name))
        machine.write("poly_a", pack(ring, row))
        machine.run(f"{step}_w{self.bits}")
        v = unpack(machine.read("poly_a", ring.poly_bytes))
        return v, machine.read("poly_b", 32 * self.bits)

    def parts(self, w: Poly) -> Parts:
        ring = self.entry.ring
        parts = [decompose(ring, x % ring.q, self.gamma2) for x in w]
        v = [2 * (r0 + self.gamma2) - (r1 != 0) for r1, r0 in parts]
        return v, bit_pack([r1 for r1, _ in parts], self.bits)

    def oracle(self, row: Poly) -> Parts:
        return self.parts(interpolate(self.entry.ring, row))

    def uniform(self, rng: random.Random) -> Poly:
        return _random_row(self.entry.ring, rng)

    def structured_w(self, rng: random.Random) -> Poly:
        ring = self.entry.ring
        edges = _beside_steps(ring, -self.gamma2, 2 * self.gamma2, lambda _: rng.randrange(ring.q))
        return rng.choice((edges, structured_poly(ring, rng)))

    def structured(self, rng: random.Random) -> Poly:
        return evaluate(self.entry.ring, self.structured_w(rng))

    def every_step(self) -> Poly:
        return _beside_steps(self.entry.ring, -self.gamma2, 2 * self.gamma2, lambda k: k)

    def extremes(self) -> dict[str, Poly]:
        ring = self.entry.ring
        return {
            "w at every step of r1": evaluate(ring, self.every_step()),
            **transform_extremes(ring, m.ROW_HEADROOM_BITS),
        }


@dataclass(frozen=True)
class _Rebuild:
    commit: _Commit
    level: int

    @property
    def ring(self) -> Ring:
        return self.commit.entry.ring

    def run(self, machine: Machine, operands: RebuiltRow) -> Parts:
        draws, row, t1 = operands
        machine.hold(build_image(self.commit.entry.name))
        machine.write("poly_b", ball.pack_draws(draws))
        machine.run(f"verify_challenge{self.level}")
        machine.write("poly_b", bit_pack(t1, m.T1_BITS))
        return self.commit.run(machine, row, "rebuild")

    def oracle(self, operands: RebuiltRow) -> Parts:
        draws, row, t1 = operands
        terms = zip(interpolate(self.ring, row), self._addend(draws, t1), strict=True)
        return self.commit.parts([x + y for x, y in terms])

    def uniform(self, rng: random.Random) -> RebuiltRow:
        draws = ball.random_draws(self.ring, m.TAU[self.level], rng)
        return draws, self.commit.uniform(rng), rng.choices(range(2**m.T1_BITS), k=self.ring.n)

    def structured(self, rng: random.Random) -> RebuiltRow:
        draws = ball.structured_draws(self.ring, m.TAU[self.level], rng)
        t1 = structured_fields(self.ring, 2**m.T1_BITS - 1, rng)
        return self._giving(self.commit.structured_w(rng), draws, t1)

    def extremes(self) -> dict[str, RebuiltRow]:
        ring, largest = self.ring, 2**m.T1_BITS - 1
        return {
            f"{name}, t1 {kind}": self._giving(self.commit.every_step(), draws, t1)
            for name, draws in ball.extreme_draws(ring, m.TAU[self.level]).items()
            for kind, t1 in (
                ("smallest", [0] * ring.n),
                ("largest", [largest] * ring.n),
                ("alternating", square_wave(ring, 1, largest)),
            )
        }

    def _addend(self, draws: Draws, t1: Poly) -> Poly:
        return [-(2**13) * x for x in negacyclic(place_in_ball(self.ring, draws), t1)]

    def _giving(self, w: Poly, draws: Draws, t1: Poly) -> RebuiltRow:
        return draws, _row_for(self.ring, w, self._addend(draws, t1)), t1


def _kernel(
    entry: Entry, name: str, summary: str, step: _Key | _Commit | _Rebuild, run: int = -1
) -> Kernel[Any]:
    """The figure is for one of the step's runs."""
    return Kernel[Any](
        name=f"{entry.name}_{name}",
        summary=summary,
        image=entry.name,
        run=step.run,
        oracle=step.oracle,
        random_input=step.uniform,
        structured_input=step.structured,
        extremes=step.extremes,
        counted=slice(run, run + 1 or None),
    )


def kernels(entry: Entry) -> Iterator[Kernel[Any]]:
    for eta in m.SECRET_BITS:
        yield _kernel(entry, f"key_eta{eta}", "a row of t, rounded and packed", _Key(entry, eta))
    for bits, level in ((6, 44), (4, 65)):
        commit = _Commit(entry, bits)
        yield _kernel(entry, f"commit_w{bits}", "a row of w, decomposed and packed", commit)
        rebuild = _Rebuild(commit, level)
        yield _kernel(entry, f"rebuild_w{bits}", "the same, less 2^13 c t1", rebuild)
    for level, bits in _W1_BITS.items():
        rebuild, summary = _Rebuild(_Commit(entry, bits), level), "c from its draws, to verify"
        yield _kernel(entry, f"verify_challenge{level}", summary, rebuild, run=0)

"""The steps of ML-KEM's images, each against the standard's formula for it."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kplus.api.fields import Array
from kplus.api.fips203 import (
    N,
    Q,
    compress,
    decompress,
    dot,
    inverse_ntt,
    ntt,
    sample_binomial,
)
from kplus.checks.kernel import Kernel
from kplus.checks.kernels.mlkem_runs import Runs
from kplus.checks.polynomials import square_wave, structured_fields
from kplus.gen.mlkem.levels import MLKEM, Level
from kplus.gen.ring import Poly
from kplus.simulators.machine import Machine

Operands = list[Array]

SCALE = 128  # The vector of an encryption or a decryption is this much too small.


class _Operand(NamedTuple):
    polys: int
    largest: int


@dataclass(frozen=True)
class _Step:
    """`mode` is also the method of Runs that takes these operands."""

    level: Level
    mode: str
    summary: str
    operands: list[_Operand]
    formula: Callable[..., Array]

    def run(self, machine: Machine, operands: Operands) -> object:
        return getattr(Runs(machine, self.level), self.mode)(*operands).ravel().tolist()

    def oracle(self, operands: Operands) -> object:
        return self.formula(*operands).ravel().tolist()

    def _each(self, poly: Callable[[int], Poly]) -> Operands:
        """`poly` gives one whose values are at most its argument."""
        return [np.array([poly(top) for _ in range(count)]) for count, top in self.operands]

    def uniform(self, rng: random.Random) -> Operands:
        return self._each(lambda top: rng.choices(range(top + 1), k=N))

    def structured(self, rng: random.Random) -> Operands:
        return self._each(lambda top: structured_fields(MLKEM, top, rng))

    def extremes(self) -> dict[str, Operands]:
        def waves(half: int) -> Operands:
            return self._each(lambda top: square_wave(MLKEM, half, top))

        return {
            "largest": waves(N),
            "zero": self._each(lambda _: [0] * N),
            # In the PRF's output, these are the largest samples of either sign.
            "low halves": self._each(lambda top: [2 ** (top.bit_length() // 2) - 1] * N),
            "high halves": self._each(lambda top: [top & -(2 ** (top.bit_length() // 2))] * N),
            **{f"square waves of {2**i}": waves(2**i) for i in range(8)},
        }


def _steps(level: Level) -> Iterator[_Step]:
    k, eta, du, dv = level.k, level.eta, level.du, level.dv
    reduced, key, unscale = _Operand(k, Q - 1), _Operand(k, 2**12 - 1), pow(SCALE, -1, Q)
    noise, error = _Operand(k, 4**eta - 1), _Operand(1, 15)

    def transform(fields: Array) -> Array:
        return ntt(sample_binomial(fields, eta))

    def product(row: Array, vector: Array) -> Array:
        return inverse_ntt(dot(row, vector) * SCALE)

    def u(row: Array, vector: Array, e: Array) -> Array:
        return compress(product(row, vector) + sample_binomial(e, 2), du)

    def v(row: Array, vector: Array, e: Array, m: Array) -> Array:
        return compress(product(row, vector) + sample_binomial(e, 2) + decompress(m, 1), dv)

    def step(mode: str, summary: str, formula: Callable[..., Array], *operands: _Operand) -> _Step:
        return _Step(level, mode, summary, list(operands), formula)

    yield step("secrets", "s, sampled and encoded", lambda s: np.tile(transform(s), (2, 1)), noise)
    yield step("error", "one error, sampled", transform, noise._replace(polys=1))
    yield step(
        "key",
        "a row of t, encoded",
        lambda row, s, e: (dot(row, s) + e) % Q,
        *(reduced, reduced, _Operand(1, Q - 1)),
    )
    yield step("randomness", "y, sampled", lambda y: transform(y) * unscale % Q, noise)
    yield step("u", "a row of u, encoded", u, reduced, reduced, error)
    yield step("v", "v, encoded", v, key, reduced, error, _Operand(1, 1))
    yield step(
        "ciphertext",
        "u, decoded",
        lambda c1: ntt(decompress(c1, du)) * unscale % Q,
        _Operand(k, 2**du - 1),
    )
    yield step(
        "message",
        "the message",
        lambda s, vector, c2: compress(decompress(c2, dv) - product(s, vector), 1),
        *(key, reduced, _Operand(1, 2**dv - 1)),
    )


def kernels(level: Level) -> Iterator[Kernel[Operands]]:
    for step in _steps(level):
        yield Kernel(
            name=f"{level.name}_{step.mode}",
            summary=step.summary,
            image=level.name,
            run=step.run,
            oracle=step.oracle,
            random_input=step.uniform,
            structured_input=step.structured,
            extremes=step.extremes,
            counted=slice(None),
        )

"""FIPS 204's transforms and their pointwise sums."""

import functools
import random
from collections.abc import Sequence

import numpy as np

from kplus.checks import products
from kplus.checks.kernel import Kernel
from kplus.checks.products import Pair, Poly, pack, random_poly, structured_poly, unpack
from kplus.gen.dilithium.ntt import INPUT_BOUND, MAC_TERMS
from kplus.gen.ring import N, Q
from kplus.simulators.machine import Machine
from kplus.toolchain.images import build_image


@functools.cache
def _powers() -> np.typing.NDArray[np.int64]:
    """Row i holds the powers of the i-th evaluation point (FIPS 204, section 7.5)."""
    points = [pow(1753, 2 * int(f"{i:08b}"[::-1], 2) + 1, Q) for i in range(N)]
    return np.array([[pow(point, j, Q) for j in range(N)] for point in points], np.int64)


def evaluate(poly: Sequence[int]) -> Poly:
    """The NTT by its definition, with no butterflies."""
    values: Poly = (_powers() @ (np.array(poly, np.int64) % Q) % Q).tolist()
    return values


def interpolate(values: Sequence[int]) -> Poly:
    """The inverse: a point to the power -j is minus its power 256 - j."""
    sums = np.array(values, np.int64) % Q @ _powers() % Q
    poly: Poly = (np.append(sums[0], -sums[:0:-1]) * pow(N, -1, Q) % Q).tolist()
    return poly


def _transform(mode: str, machine: Machine, poly: Poly) -> Poly:
    machine.hold(build_image("dilithium"))
    machine.write("poly_a", pack(poly))
    machine.run(mode)
    return unpack(machine.read("poly_a", 4 * N))


def _accumulate(machine: Machine, terms: list[Pair]) -> Poly:
    machine.hold(build_image("dilithium"))
    for i, (a, b) in enumerate(terms):
        machine.write("poly_a", pack(a))
        machine.write("poly_b", pack(b))
        machine.run("mac_next" if i else "mac_first")
    machine.run("mac_finish")
    return unpack(machine.read("poly_a", 4 * N))


def _sum(terms: list[Pair]) -> Poly:
    a, b = np.array(terms, np.int64).transpose(1, 0, 2)
    return interpolate((a * b).sum(axis=0) % Q)


def _extremes() -> dict[str, Poly]:
    polys = {
        f"{name}, {i}": pair[i] for name, pair in products.extreme_pairs().items() for i in (0, 1)
    }
    distinct = {tuple(poly): name for name, poly in reversed(polys.items())}
    inputs = {name: poly for name, poly in polys.items() if name in distinct.values()}
    for half_period in (N, 1, 32, 128):
        wave = products.square_wave(half_period, INPUT_BOUND - 1)
        inputs[f"unreduced wave of {half_period}"] = wave
        inputs[f"unreduced wave of {half_period}, reversed"] = wave[::-1]
    # Outputs of 0 and q - 1 are where a fraction lane wraps.
    for name in ("all q-1, 0", "square waves of 1, 0"):
        inputs[f"the NTT of {name}"] = evaluate(polys[name])
        inputs[f"the inverse NTT of {name}"] = interpolate(polys[name])
    return inputs


def _terms(draw: products.Draw, rng: random.Random) -> list[Pair]:
    return [(draw(rng), draw(rng)) for _ in range(MAC_TERMS)]


KERNELS = (
    *(
        Kernel(
            name=mode,
            summary=summary,
            image="dilithium",
            run=functools.partial(_transform, mode),
            oracle=oracle,
            random_input=random_poly,
            structured_input=structured_poly,
            extremes=_extremes,
            budget=budget,
        )
        for mode, summary, oracle, budget in (
            ("ntt", "FIPS 204's NTT", evaluate, 3_800),
            ("intt", "its inverse, exactly scaled", interpolate, 4_250),
        )
    ),
    Kernel(
        name="ntt_mac",
        summary=f"pointwise multiply-accumulate, a term of {MAC_TERMS}",
        image="dilithium",
        run=_accumulate,
        oracle=_sum,
        random_input=functools.partial(_terms, random_poly),
        structured_input=functools.partial(_terms, structured_poly),
        extremes=lambda: {
            name: [pair] * MAC_TERMS for name, pair in products.extreme_pairs().items()
        },
        budget=1_120,
        counted=slice(MAC_TERMS),
        per=MAC_TERMS,
    ),
)

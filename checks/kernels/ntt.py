"""FIPS 204's transforms and their pointwise sums."""

import functools
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from kplus.api.protocol import pack, unpack
from kplus.checks.kernel import Kernel
from kplus.checks.polynomials import (
    Draw,
    Pair,
    extreme_pairs,
    random_poly,
    square_wave,
    structured_poly,
)
from kplus.gen.dilithium.mldsa import ROW_HEADROOM_BITS, TRANSFORM_FACTOR
from kplus.gen.dilithium.ntt import HEADROOM_BITS, MAC_TERMS
from kplus.gen.registry import Entry
from kplus.gen.ring import Poly, Ring
from kplus.simulators.machine import Machine
from kplus.toolchain.artefacts import build_image


@functools.cache
def _powers(ring: Ring) -> np.typing.NDArray[np.int64]:
    """Row i holds the powers of the i-th evaluation point (FIPS 204, section 7.5)."""
    points = [pow(1753, 2 * int(f"{i:08b}"[::-1], 2) + 1, ring.q) for i in range(ring.n)]
    return np.array([[pow(x, j, ring.q) for j in range(ring.n)] for x in points], np.int64)


def evaluate(ring: Ring, poly: Sequence[int]) -> Poly:
    """The NTT by its definition, with no butterflies."""
    values: Poly = (_powers(ring) @ (np.array(poly, np.int64) % ring.q) % ring.q).tolist()
    return values


def interpolate(ring: Ring, values: Sequence[int]) -> Poly:
    """The inverse: a point to the power -j is minus its power n - j."""
    sums = np.array(values, np.int64) % ring.q @ _powers(ring) % ring.q
    poly: Poly = (np.append(sums[0], -sums[:0:-1]) * pow(ring.n, -1, ring.q) % ring.q).tolist()
    return poly


def _transform(entry: Entry, mode: str, machine: Machine, poly: Poly) -> Poly:
    machine.hold(build_image(entry.name))
    machine.write("poly_a", pack(entry.ring, poly))
    machine.run(mode)
    return unpack(machine.read("poly_a", entry.ring.poly_bytes))


def _accumulate(entry: Entry, machine: Machine, terms: list[Pair]) -> Poly:
    machine.hold(build_image(entry.name))
    for i, (a, b) in enumerate(terms):
        machine.write("poly_a", pack(entry.ring, a))
        machine.write("poly_b", pack(entry.ring, b))
        machine.run("mac_next" if i else "mac_first")
    machine.run("mac_finish")
    return unpack(machine.read("poly_a", entry.ring.poly_bytes))


def _sum(ring: Ring, terms: list[Pair]) -> Poly:
    a, b = np.array(terms, np.int64).transpose(1, 0, 2)
    return interpolate(ring, (a * b).sum(axis=0) % ring.q)


def unreduced(ring: Ring, poly: Poly, headroom_bits: int, rng: random.Random) -> Poly:
    """The same residues, anywhere below q 2^headroom_bits."""
    return [x + ring.q * rng.getrandbits(headroom_bits) for x in poly]


def transform_extremes(ring: Ring, headroom_bits: int = HEADROOM_BITS) -> dict[str, Poly]:
    polys = {f"{name}, {i}": pair[i] for name, pair in extreme_pairs(ring).items() for i in (0, 1)}
    distinct = {tuple(poly): name for name, poly in reversed(polys.items())}
    inputs = {name: poly for name, poly in polys.items() if name in distinct.values()}
    for half_period in (ring.n, 1, 32, 128):
        wave = square_wave(ring, half_period, (ring.q << headroom_bits) - 1)
        inputs[f"unreduced wave of {half_period}"] = wave
        inputs[f"unreduced wave of {half_period}, reversed"] = wave[::-1]
    # Outputs of 0 and q - 1 are where a fraction lane wraps.
    for name in ("all q-1, 0", "square waves of 1, 0"):
        inputs[f"the NTT of {name}"] = evaluate(ring, polys[name])
        inputs[f"the inverse NTT of {name}"] = interpolate(ring, polys[name])
    return inputs


def _terms(ring: Ring, draw: Draw, rng: random.Random) -> list[Pair]:
    return [(draw(ring, rng), draw(ring, rng)) for _ in range(MAC_TERMS)]


def _unreduced_kernel(
    entry: Entry, mode: str, summary: str, oracle: Callable[[Poly], Poly], headroom_bits: int
) -> Kernel[Poly]:
    ring = entry.ring
    return Kernel(
        name=f"{entry.name}_{mode}",
        summary=summary,
        image=entry.name,
        run=functools.partial(_transform, entry, mode),
        oracle=oracle,
        random_input=lambda rng: unreduced(ring, random_poly(ring, rng), headroom_bits, rng),
        structured_input=functools.partial(structured_poly, ring),
        extremes=functools.partial(transform_extremes, ring, headroom_bits),
    )


def scaled_kernel(entry: Entry, headroom_bits: int = HEADROOM_BITS) -> Kernel[Poly]:
    """The mode `ntt` of the images whose results are TRANSFORM_FACTOR times too large."""

    def oracle(poly: Poly) -> Poly:
        return [TRANSFORM_FACTOR * x for x in evaluate(entry.ring, poly)]

    summary = f"{TRANSFORM_FACTOR} times the NTT"
    return _unreduced_kernel(entry, "ntt", summary, oracle, headroom_bits)


def compact_kernels(entry: Entry) -> Iterator[Kernel[Poly]]:
    yield scaled_kernel(entry, ROW_HEADROOM_BITS)
    oracle = functools.partial(interpolate, entry.ring)
    yield _unreduced_kernel(entry, "intt", "the inverse NTT", oracle, ROW_HEADROOM_BITS)


def kernels(entry: Entry) -> Iterator[Kernel[Any]]:
    ring = entry.ring
    for mode, summary, oracle in (
        ("ntt", "FIPS 204's NTT", evaluate),
        ("intt", "its inverse, exactly scaled", interpolate),
    ):
        yield Kernel(
            name=mode,
            summary=summary,
            image=entry.name,
            run=functools.partial(_transform, entry, mode),
            oracle=functools.partial(oracle, ring),
            random_input=functools.partial(random_poly, ring),
            structured_input=functools.partial(structured_poly, ring),
            extremes=functools.partial(transform_extremes, ring),
        )
    yield Kernel(
        name="ntt_mac",
        summary=f"pointwise multiply-accumulate, a term of {MAC_TERMS}",
        image=entry.name,
        run=functools.partial(_accumulate, entry),
        oracle=functools.partial(_sum, ring),
        random_input=functools.partial(_terms, ring, random_poly),
        structured_input=functools.partial(_terms, ring, structured_poly),
        extremes=lambda: {name: [pair] * MAC_TERMS for name, pair in extreme_pairs(ring).items()},
        counted=slice(MAC_TERMS),
        per=MAC_TERMS,
    )

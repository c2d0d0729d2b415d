"""Benchmarks of the driver on the system simulation, and of the arithmetic on Ibex alone."""

import functools
import random
import struct
from collections.abc import Iterator

import numpy as np

from kplus.api.calls import checked, open_otbn
from kplus.api.driver import driver_matvec, driver_product
from kplus.api.protocol import pack, unpack
from kplus.api.schoolbook import confirm
from kplus.bench.figure import Benchmark, Figure
from kplus.checks.kernels import find_kernel
from kplus.checks.kernels.challenge import pack_narrow
from kplus.checks.kernels.ntt import evaluate, interpolate
from kplus.checks.polynomials import random_poly
from kplus.gen import registry
from kplus.gen.dilithium import challenge
from kplus.gen.dilithium.firmware import barrett_zetas, matrix_factor
from kplus.gen.dilithium.mldsa import TRANSFORM_FACTOR
from kplus.gen.dilithium.ntt import Ntt
from kplus.gen.registry import Entry, Family
from kplus.gen.ring import Ring, centred
from kplus.simulators.target import EarlGrey
from kplus.toolchain.artefacts import firmware, ibex_objects, link_ibex
from kplus.toolchain.tools import ROOT


def _with_rivals() -> EarlGrey:
    sources = [ROOT / "bench/firmware" / name for name in ("ibex_rivals.c", "ibex_sparse.c")]
    return EarlGrey(link_ibex(ibex_objects(sources)))


def _polymul(entry: Entry) -> Figure:
    kernel = find_kernel(entry.name)
    operands = kernel.random_input(random.Random(0))
    with EarlGrey(firmware()) as ibex:
        product, steps = driver_product(ibex, entry, *operands)
    confirm(product == kernel.oracle(operands), f"{entry.name} through the driver")
    load = steps.pop("load")
    return Figure(sum(steps.values()), steps, {"cycles to load": load})


def _matvec(entry: Entry) -> Figure:
    kernel = find_kernel(f"{entry.name}_6x5")
    matrix, vector = operands = kernel.random_input(random.Random(0))
    with EarlGrey(firmware()) as ibex:
        product = driver_matvec(ibex, entry.ring, matrix, vector, calls=2)
        confirm(product == kernel.oracle(operands), "system_matvec")
        return Figure(ibex["cycles"])


def _row(ring: Ring, on_otbn: bool) -> Figure:
    """Four pointwise products and their sum, as in a row of ML-DSA-44."""
    rng = random.Random(0)
    a, b = ([random_poly(ring, rng) for _ in range(4)] for _ in range(2))
    expected = [sum(x[n] * y[n] for x, y in zip(a, b, strict=True)) % ring.q for n in range(ring.n)]
    with _with_rivals() as ibex:
        out = ibex.allocate(ring.poly_bytes)
        if not on_otbn:
            row = (np.array(a) * matrix_factor(ring)).astype("<u4").tobytes()
            column = (np.array(b) * TRANSFORM_FACTOR).astype("<u4").tobytes()
            ibex.call("row_of_four", out, row, column)
            confirm([x % ring.q for x in unpack(ibex.read(out))] == expected, "ibex_row")
            return Figure(ibex["cycles"])
        otbn, cycles = open_otbn(ibex), 0
        checked(ibex, "kplus_ntt", otbn, pack(ring, a[0]), out)  # Loads the image.
        for x, y in zip(a, b, strict=True):
            checked(ibex, "kplus_mac", otbn, pack(ring, x), pack(ring, y))
            cycles += ibex["cycles"]
        checked(ibex, "kplus_sum", otbn, out)
        confirm(unpack(ibex.read(out)) == interpolate(ring, expected), "system_row")
        return Figure(cycles)


def _ibex_ntt(ring: Ring, method: str) -> Figure:
    q, plain = ring.q, Ntt(ring).zetas
    scaled = [centred(zeta << 32, q) for zeta in plain]
    zetas = {
        "barrett": barrett_zetas(ring),
        "montgomery": [(w, centred(w * pow(q, -1, 2**32), 2**32)) for w in scaled],
        "k_red": [(centred(zeta * pow(1023, -2, q), q), 0) for zeta in plain],
    }[method]
    poly = random_poly(ring, random.Random(0))
    with _with_rivals() as ibex:
        data = ibex.allocate(pack(ring, poly))
        ibex.call(f"ntt_{method}", data, b"".join(struct.pack("<2i", *pair) for pair in zetas))
        values = [x % ring.q for x in struct.unpack(f"<{ring.n}i", ibex.read(data))]
        confirm(values == evaluate(ring, poly), f"ibex_ntt_{method}")
        return Figure(ibex["cycles"])


def _ibex_sparse(ring: Ring) -> Figure:
    kernel = find_kernel("challenge_t1")
    c, (t1,) = operands = kernel.random_input(random.Random(0))
    with _with_rivals() as ibex:
        slots = [
            ibex.allocate(pack_narrow(*x) + bytes(2 * ring.n))
            for x in ((c, challenge.OFFSET), (t1, 0))
        ]
        out = ibex.allocate(ring.poly_bytes)
        ibex.call("sparse_prepare", slots[0])
        ibex.call("sparse_product", out, *slots, ibex.allocate(8 * ring.n))
        product = [x - challenge.WIDE_OFFSET for x in unpack(ibex.read(out))]
        confirm([product] == kernel.oracle(operands), "ibex_sparse_t1")
        return Figure(ibex["cycles"])


def benchmarks() -> Iterator[Benchmark]:
    bind = functools.partial
    (matvec,), (scheme,) = registry.entries(Family.MATVEC), registry.entries(Family.MLDSA)
    ring = scheme.ring
    for name, image, budget in (
        ("system_polymul", "polymul_t32_strided", 11_350),
        ("system_polymul_t32", "polymul_t32", 13_200),
        ("system_polymul_ntt_truncated", "polymul_ntt_truncated", 11_800),
    ):
        measure = bind(_polymul, registry.find(image))
        yield Benchmark(name, f"{image} through the driver", measure, budget)
    summary, rival = "matvec_6x5 through the driver", ("system_polymul_t32", 1 / 30)
    yield Benchmark("system_matvec_6x5", summary, bind(_matvec, matvec), 393_000, rival=rival)
    yield Benchmark("system_row", "four pointwise terms by ntt_mac", bind(_row, ring, True), 23_300)
    yield Benchmark("ibex_row", "the same on Ibex alone", bind(_row, ring, False), 8_550)
    for method, name, budget in (
        ("barrett", "Barrett", 10_500),
        ("montgomery", "Montgomery", 11_500),
        ("k_red", "K-RED", 26_400),
    ):
        summary = f"NTT on Ibex, {name}, unreduced"
        yield Benchmark(f"ibex_ntt_{method}", summary, bind(_ibex_ntt, ring, method), budget)
    summary = "c t1 on Ibex by rotations, 60 terms"
    yield Benchmark("ibex_sparse_t1", summary, bind(_ibex_sparse, ring), 25_000)

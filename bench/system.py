"""Benchmarks of the driver on the system simulation, and of the arithmetic on Ibex alone."""

import functools
import random
import struct

from kplus.api.calls import checked, open_otbn
from kplus.api.driver import driver_matvec, pack_signed, system_product
from kplus.bench.figure import Benchmark, Figure
from kplus.checks.kernel import confirm, find_kernel
from kplus.checks.kernels.challenge import pack_narrow
from kplus.checks.kernels.ntt import evaluate, interpolate
from kplus.checks.products import DEFAULT_IMAGE, pack, random_poly, unpack
from kplus.gen.dilithium import challenge, firmware
from kplus.gen.dilithium.ntt import ZETAS
from kplus.gen.ring import N, Q
from kplus.simulators.target import EarlGrey
from kplus.toolchain.compiler import build_ibex
from kplus.toolchain.tools import ROOT

_RIVALS = ROOT / "bench/firmware/ibex_rivals.c"


def _polymul() -> Figure:
    kernel = find_kernel(DEFAULT_IMAGE)
    operands = kernel.random_input(random.Random(0))
    with EarlGrey(build_ibex()) as ibex:
        product, cold = system_product(ibex, DEFAULT_IMAGE, operands)
    confirm(product == kernel.oracle(operands), "system_polymul")
    steps = dict(cold.steps)
    load = steps.pop("load")
    return Figure(cold.cycles - load, steps, {"cycles to load": load})


def _matvec() -> Figure:
    kernel = find_kernel("matvec_6x5")
    operands = kernel.random_input(random.Random(0))
    with EarlGrey(build_ibex()) as ibex:
        confirm(driver_matvec(ibex, operands, calls=2) == kernel.oracle(operands), "system_matvec")
        return Figure(ibex["cycles"])


def _row(on_otbn: bool) -> Figure:
    """Four pointwise products and their sum, as in a row of ML-DSA-44."""
    rng = random.Random(0)
    a, b = ([random_poly(rng) for _ in range(4)] for _ in range(2))
    expected = [sum(x[n] * y[n] for x, y in zip(a, b, strict=True)) % Q for n in range(N)]
    with EarlGrey(build_ibex([_RIVALS])) as ibex:
        out = ibex.allocate(4 * N)
        if not on_otbn:
            row = pack([x * firmware.MATRIX_FACTOR for poly in a for x in poly])
            ibex.call("row_of_four", out, row, pack_signed(b))
            confirm([x % Q for x in unpack(ibex.read(out))] == expected, "ibex_row")
            return Figure(ibex["cycles"])
        otbn, cycles = open_otbn(ibex), 0
        checked(ibex, "kplus_ntt", otbn, pack(a[0]), out)  # Loads the image.
        for x, y in zip(a, b, strict=True):
            checked(ibex, "kplus_mac", otbn, pack(x), pack(y))
            cycles += ibex["cycles"]
        checked(ibex, "kplus_sum", otbn, out)
        confirm(unpack(ibex.read(out)) == interpolate(expected), "system_row")
        return Figure(cycles)


def _ibex_ntt(method: str) -> Figure:
    scaled = [firmware.centred(zeta << 32) for zeta in ZETAS]
    zetas = {
        "barrett": firmware.barrett_zetas(),
        "montgomery": [(w, firmware.centred(w * pow(Q, -1, 2**32), 2**32)) for w in scaled],
        "k_red": [(firmware.centred(zeta * pow(1023, -2, Q)), 0) for zeta in ZETAS],
    }[method]
    poly = random_poly(random.Random(0))
    with EarlGrey(build_ibex([_RIVALS])) as ibex:
        data = ibex.allocate(pack(poly))
        ibex.call(f"ntt_{method}", data, b"".join(struct.pack("<2i", *pair) for pair in zetas))
        values = [x % Q for x in struct.unpack(f"<{N}i", ibex.read(data))]
        confirm(values == evaluate(poly), f"ibex_ntt_{method}")
        return Figure(ibex["cycles"])


def _ibex_sparse() -> Figure:
    kernel = find_kernel("challenge_t1")
    c, (t1,) = operands = kernel.random_input(random.Random(0))
    with EarlGrey(build_ibex()) as ibex:
        slots = [
            ibex.allocate(pack_narrow(*x) + bytes(2 * N)) for x in ((c, challenge.OFFSET), (t1, 0))
        ]
        out = ibex.allocate(4 * N)
        ibex.call("kplus_sparse_prepare", slots[0])
        ibex.call("kplus_sparse_product", out, *slots, ibex.allocate(8 * N))
        product = [x - challenge.WIDE_OFFSET for x in unpack(ibex.read(out))]
        confirm([product] == kernel.oracle(operands), "ibex_sparse_t1")
        return Figure(ibex["cycles"])


BENCHMARKS = (
    Benchmark("system_polymul", f"{DEFAULT_IMAGE} through the driver", _polymul, 13_300),
    Benchmark(
        "system_matvec_6x5",
        "matvec_6x5 through the driver",
        _matvec,
        393_000,
        rival=("system_polymul", 1 / 30),
    ),
    Benchmark(
        "system_row", "four pointwise terms by ntt_mac", functools.partial(_row, True), 23_700
    ),
    Benchmark("ibex_row", "the same on Ibex alone", functools.partial(_row, False), 9_450),
    *(
        Benchmark(
            f"ibex_ntt_{method}",
            f"NTT on Ibex, {name}, unreduced",
            functools.partial(_ibex_ntt, method),
            budget,
        )
        for method, name, budget in (
            ("barrett", "Barrett", 10_500),
            ("montgomery", "Montgomery", 11_500),
            ("k_red", "K-RED", 26_400),
        )
    ),
    Benchmark("ibex_sparse_t1", "c t1 on Ibex by rotations, 60 terms", _ibex_sparse, 25_000),
)

"""Products through the C driver, on a Target."""

import struct
from collections.abc import Sequence

from kplus.api.calls import checked, open_otbn
from kplus.bench.figure import Figure
from kplus.checks.kernels.matvec import Operands
from kplus.checks.products import Pair, Poly, pack, unpack
from kplus.gen.polymul import BLOCKS, matvec
from kplus.gen.ring import N
from kplus.simulators.target import Target


def pack_signed(polys: Sequence[Poly]) -> bytes:
    return b"".join(struct.pack(f"<{N}i", *poly) for poly in polys)


def system_product(ibex: Target, image: str, operands: Pair) -> tuple[Poly, Figure]:
    """The product, and its cycles from a cold OTBN. A second call tells the load from the rest."""
    otbn, out = open_otbn(ibex), ibex.allocate(4 * N)
    inputs = [ibex.allocate(pack(poly)) for poly in operands]
    totals = []
    for _ in range(2):
        checked(ibex, "kplus_poly_mul", otbn, f"kplus_{image}", *inputs, out)
        totals.append(ibex["cycles"])
    cold, resident = totals
    before, during = (
        ibex["started_at"] - ibex["called_at"],
        ibex["finished_at"] - ibex["started_at"],
    )
    steps = {
        "load": cold - resident,
        "transfer in": before,
        "OTBN": during,
        "transfer out": resident - before - during,
    }
    return unpack(ibex.read(out)), Figure(cold, steps)


def driver_matvec(target: Target, operands: Operands, calls: int = 1) -> list[Poly]:
    matrix, vector = operands
    otbn, out = open_otbn(target), target.allocate(4 * N * len(matrix))
    work = target.allocate(BLOCKS * matvec().block_bytes * len(vector))
    inputs = [
        target.allocate(pack_signed(polys))
        for polys in ([a for row in matrix for a in row], vector)
    ]
    for _ in range(calls):
        checked(target, "kplus_matvec", otbn, len(matrix), len(vector), *inputs, work, out)
    words = unpack(target.read(out))
    return [words[i : i + N] for i in range(0, len(words), N)]

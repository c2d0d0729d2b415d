"""The matrix-vector product in the Kronecker+ domain."""

import functools
import random

from kplus.api.protocol import Matrix, run_matvec
from kplus.api.schoolbook import schoolbook_matvec
from kplus.checks.kernel import Kernel
from kplus.checks.polynomials import Draw, random_poly, sparse, square_wave, structured_poly
from kplus.gen.dilithium.products import MATVEC_COLUMNS, VECTOR_BOUND
from kplus.gen.registry import Entry
from kplus.gen.ring import Poly, Ring
from kplus.toolchain.tools import ROOT

Operands = tuple[Matrix, list[Poly]]


def draw_operands(ring: Ring, rows: int, columns: int, draw: Draw, rng: random.Random) -> Operands:
    # q - 1 and 0 become the two ends of the vector's range.
    vector = [
        [x * 2 * VECTOR_BOUND // (ring.q - 1) - VECTOR_BOUND for x in draw(ring, rng)]
        for _ in range(columns)
    ]
    return [[draw(ring, rng) for _ in range(columns)] for _ in range(rows)], vector


def _matvec_h3(ring: Ring, rows: int, columns: int) -> Operands:
    """One product that needs the top of H_3 in `backward_outer`, padded with zeros."""
    a, b = (
        list(map(int, (ROOT / f"checks/kernels/inputs/matvec_h3_{part}.txt").read_text().split()))
        for part in "ab"
    )
    padding = [[0] * ring.n] * (columns - 1)
    return [[a, *padding]] * rows, [b, *padding]


def _extremes(ring: Ring, rows: int, columns: int) -> dict[str, Operands]:
    entries = {
        "q-1": [ring.q - 1] * ring.n,
        "0": [0] * ring.n,
        "a wave": square_wave(ring, 1),
        "X": sparse(ring, {1: 1}),
    }
    vectors = {
        "largest": [VECTOR_BOUND] * ring.n,
        "smallest": [-VECTOR_BOUND] * ring.n,
        "a wave": square_wave(ring, 16, VECTOR_BOUND, -VECTOR_BOUND),
    }
    uniform = {
        f"A of {entry}, v {kind}": ([[a] * columns] * rows, [v] * columns)
        for entry, a in entries.items()
        for kind, v in vectors.items()
    }
    return {**uniform, "matvec_h3": _matvec_h3(ring, rows, columns)}


def _kernel(entry: Entry, rows: int, columns: int, summary: str) -> Kernel[Operands]:
    size = entry.ring, rows, columns
    return Kernel(
        name=f"{entry.name}_{rows}x{columns}",
        summary=summary,
        image=entry.name,
        run=lambda machine, operands: run_matvec(entry, machine, *operands),
        oracle=lambda operands: schoolbook_matvec(entry.ring, *operands),
        random_input=functools.partial(draw_operands, *size, random_poly),
        structured_input=functools.partial(draw_operands, *size, structured_poly),
        extremes=functools.partial(_extremes, *size),
        products=rows * columns,
    )


def kernels(entry: Entry) -> list[Kernel[Operands]]:
    return [
        _kernel(entry, 6, 5, entry.summary),
        _kernel(entry, 1, MATVEC_COLUMNS, "the longest row"),
    ]

"""The matrix-vector product in the Kronecker+ domain."""

import functools
import random
import struct

import numpy as np

from kplus.checks.kernel import Kernel
from kplus.checks.products import (
    Draw,
    Poly,
    pack,
    random_poly,
    schoolbook,
    sparse,
    square_wave,
    structured_poly,
    unpack,
)
from kplus.gen.polymul import BLOCKS, MATVEC_COLUMNS, VECTOR_BOUND
from kplus.gen.ring import N, Q
from kplus.simulators.machine import Machine
from kplus.toolchain.images import build_image
from kplus.toolchain.tools import ROOT

Operands = tuple[list[list[Poly]], list[Poly]]  # The matrix by rows, and the vector.


def matvec(machine: Machine, operands: Operands) -> list[Poly]:
    matrix, vector = operands
    image = build_image("matvec")
    machine.hold(image)
    block_bytes = image.symbols["work"] - image.symbols["vector_block"]
    blocks = {}
    for j, poly in enumerate(vector):
        machine.write("poly_a", struct.pack(f"<{N}i", *poly))
        for m in range(BLOCKS):
            if m % 2 == 0:
                machine.run(f"vector{m // 2}")
            blocks[j, m] = machine.read("vector_block", block_bytes, m % 2 * block_bytes)
    machine.run("clear")
    result = []
    for row in matrix:
        for j, poly in enumerate(row):
            machine.write("poly_a", pack(poly))
            for m in range(BLOCKS):
                machine.write("vector_block", blocks[j, m])
                machine.run(f"term{m}")
        machine.run("finish")
        result.append(unpack(machine.read("poly_result", 4 * N)))
    return result


def schoolbook_matvec(operands: Operands) -> list[Poly]:
    matrix, vector = operands
    return [(np.sum(list(map(schoolbook, row, vector)), axis=0) % Q).tolist() for row in matrix]


def draw_operands(rows: int, columns: int, draw: Draw, rng: random.Random) -> Operands:
    # q - 1 and 0 become the two ends of the vector's range.
    vector = [
        [x * 2 * VECTOR_BOUND // (Q - 1) - VECTOR_BOUND for x in draw(rng)] for _ in range(columns)
    ]
    return [[draw(rng) for _ in range(columns)] for _ in range(rows)], vector


def _matvec_h3(rows: int, columns: int) -> Operands:
    """One product that needs the top of H_3 in `backward_outer`, padded with zeros."""
    a, b = (
        list(map(int, (ROOT / f"checks/kernels/inputs/matvec_h3_{part}.txt").read_text().split()))
        for part in "ab"
    )
    padding = [[0] * N] * (columns - 1)
    return [[a, *padding]] * rows, [b, *padding]


def _extremes(rows: int, columns: int) -> dict[str, Operands]:
    entries = {"q-1": [Q - 1] * N, "0": [0] * N, "a wave": square_wave(1), "X": sparse({1: 1})}
    vectors = {
        "largest": [VECTOR_BOUND] * N,
        "smallest": [-VECTOR_BOUND] * N,
        "a wave": square_wave(16, VECTOR_BOUND, -VECTOR_BOUND),
    }
    uniform = {
        f"A of {entry}, v {kind}": ([[a] * columns] * rows, [v] * columns)
        for entry, a in entries.items()
        for kind, v in vectors.items()
    }
    return {**uniform, "matvec_h3": _matvec_h3(rows, columns)}


def _kernel(rows: int, columns: int, summary: str, budget: int | None) -> Kernel[Operands]:
    return Kernel(
        name=f"matvec_{rows}x{columns}",
        summary=summary,
        image="matvec",
        run=matvec,
        oracle=schoolbook_matvec,
        random_input=functools.partial(draw_operands, rows, columns, random_poly),
        structured_input=functools.partial(draw_operands, rows, columns, structured_poly),
        extremes=functools.partial(_extremes, rows, columns),
        budget=budget,
        products=rows * columns,
    )


KERNELS = (
    _kernel(6, 5, "A v in the Kronecker+ domain", 189_000),
    _kernel(1, MATVEC_COLUMNS, "the longest row", None),
)

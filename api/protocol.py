"""How a host drives the images of each family on a Machine: what to write, run and read."""

import struct
from collections.abc import Sequence

import numpy as np

from kplus.gen.registry import Entry
from kplus.gen.ring import Poly, Ring
from kplus.simulators.machine import Machine
from kplus.toolchain.artefacts import build_image

Matrix = list[list[Poly]]  # By rows.


def pack(ring: Ring, *polys: Sequence[int]) -> bytes:
    """Polynomials as signed little-endian words. One of the wrong length is an error."""
    return b"".join(struct.pack(f"<{ring.n}i", *poly) for poly in polys)


def unpack(data: bytes) -> Poly:
    """Unsigned little-endian words."""
    return list(struct.unpack(f"<{len(data) // 4}I", data))


def run_product(entry: Entry, machine: Machine, a: Poly, b: Poly) -> Poly:
    """For coefficients in [0, q), in natural order. The image is loaded unless it is held."""
    machine.hold(build_image(entry.name))
    order = entry.order
    for symbol, poly in (("poly_a", a), ("poly_b", b)):
        machine.write(symbol, np.frombuffer(pack(entry.ring, poly), "<u4")[order].tobytes())
    machine.run()
    product = np.empty(entry.ring.n, "<u4")
    product[order] = np.frombuffer(machine.read("poly_result", entry.ring.poly_bytes), "<u4")
    return unpack(product.tobytes())


def run_matvec(entry: Entry, machine: Machine, matrix: Matrix, vector: list[Poly]) -> list[Poly]:
    """For a matrix in [0, q) and a centred vector. The host keeps the transformed vector."""
    ring, shape = entry.ring, entry.shape
    assert shape
    machine.hold(build_image(entry.name))
    blocks = {}
    for j, poly in enumerate(vector):
        machine.write("poly_a", pack(ring, poly))
        for m in range(shape.blocks):
            half, place = divmod(m, 2)  # One run gives two blocks.
            if place == 0:
                machine.run(f"vector{half}")
            blocks[j, m] = machine.read(
                "vector_block", shape.block_bytes, place * shape.block_bytes
            )
    machine.run("clear")
    result = []
    for row in matrix:
        for j, poly in enumerate(row):
            machine.write("poly_a", pack(ring, poly))
            for m in range(shape.blocks):
                machine.write("vector_block", blocks[j, m])
                machine.run(f"term{m}")
        machine.run("finish")
        result.append(unpack(machine.read("poly_result", ring.poly_bytes)))
    return result

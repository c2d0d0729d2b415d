"""How a host builds a ring's product from runs of its kernel on a Machine, as host/ring/ does."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from kplus.gen.ring import Poly
from kplus.gen.rings.plan import RingPlan
from kplus.gen.rings.shapes import RingShape
from kplus.simulators.machine import Machine
from kplus.toolchain.artefacts import ring_image

Array = np.typing.NDArray[np.int64]


def lane_type(shape: RingShape) -> np.dtype[Any]:
    """Of an operand's coefficient."""
    return np.dtype(f"<i{shape.lane_bits // 8}")


def residues(shape: RingShape, data: bytes) -> Poly:
    """A result's coefficients."""
    poly: Poly = np.frombuffer(data, f"<u{shape.lane_bits // 8}").tolist()
    return poly


def run_kernel(plan: RingPlan, machine: Machine, a: Poly | Array, b: Poly | Array) -> Poly:
    """One run. Zeros fill each operand up, and a coefficient that overflows its lane wraps."""
    shape = plan.shape
    machine.hold(ring_image(plan.description))
    for symbol, poly in (("poly_a", a), ("poly_b", b)):
        lanes = np.zeros(shape.operand_lanes, lane_type(shape))
        lanes[: len(poly)] = np.asarray(poly).astype(lanes.dtype)
        machine.write(symbol, lanes.tobytes())
    machine.run()
    return residues(shape, machine.read("poly_result", shape.poly_bytes))


def _by_parts(plan: RingPlan, machine: Machine, a: Poly, b: Poly) -> Array:
    ring, k = plan.ring, plan.parts

    def summed(poly: Poly, parts: Sequence[int], centre: bool) -> Array:
        padded = np.pad(np.array(poly, np.int64), (0, -ring.n % k))
        total: Array = padded.reshape(-1, k)[:, parts].sum(axis=1)
        half = ring.q // 2
        return (total + half) % ring.q - half if centre and len(parts) > 1 else total

    sums = np.zeros(2 * k * plan.shape.n, np.int64)
    for run in plan.runs:
        x, y = (summed(poly, run.parts, c) for poly, c in zip((a, b), plan.centred, strict=True))
        result = np.array(run_kernel(plan, machine, x, y))
        for sign, exponents in ((1, run.plus), (-1, run.minus)):
            for j in exponents:
                sums[j::k][: len(result)] += sign * result
    product = sums[: ring.n]
    for shift, factor in enumerate(ring.wrap):
        product[shift:] += factor * sums[ring.n : 2 * ring.n - shift]
    return product


def _by_terms(plan: RingPlan, machine: Machine, a: Sequence[Poly], b: Sequence[Poly]) -> Array:
    """host/ring/terms.h has the algebra."""
    group = plan.terms_a_run
    total = np.zeros(plan.ring.n, np.int64)
    for first in range(0, len(a), group):
        x, y = np.array(a[first : first + group]), np.array(b[first : first + group])[::-1]
        total += run_kernel(plan, machine, x.T.ravel(), y.T.ravel())[group - 1 :: group]
    return total


def run_ring(plan: RingPlan, machine: Machine, a: Sequence[Poly], b: Sequence[Poly]) -> Poly:
    """Each operand is its terms, which must be within the ring's bounds as they stand."""
    if plan.description.terms > 1:
        unreduced = _by_terms(plan, machine, a, b)
    else:
        unreduced = _by_parts(plan, machine, a[0], b[0])
    product: Poly = (unreduced % plan.ring.q).tolist()
    return product

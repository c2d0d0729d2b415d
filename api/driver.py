"""Products through the C driver, on a Target."""

from collections.abc import Sequence

import numpy as np

from kplus.api.calls import checked, open_otbn
from kplus.api.protocol import Matrix, pack, unpack
from kplus.api.tiling import lane_type, residues
from kplus.gen.registry import Entry
from kplus.gen.ring import Poly, Ring
from kplus.gen.rings.firmware import workspace_words
from kplus.gen.rings.plan import RingPlan
from kplus.simulators.target import Argument, Buffer, Target


def _steps(ibex: Target, runs: int, function: str, *arguments: Argument) -> dict[str, int]:
    """The cycles by step, from a cold OTBN, of a call that makes so many runs.

    A second call, which finds the image resident, tells the load from the rest.
    """
    totals, earlier = [], ibex["run_cycles"]
    for _ in range(2):
        checked(ibex, function, *arguments)
        totals.append(ibex["cycles"])
    cold, resident = totals
    if runs > 1:
        otbn = (ibex["run_cycles"] - earlier) // len(totals)
        return {"load": cold - resident, "OTBN": otbn, "transfers and Ibex": resident - otbn}
    during = ibex["finished_at"] - ibex["started_at"]
    before = ibex["started_at"] - ibex["called_at"]
    return {
        "load": cold - resident,
        "transfer in": before,
        "OTBN": during,
        "transfer out": resident - before - during,
    }


def driver_product(ibex: Target, entry: Entry, a: Poly, b: Poly) -> tuple[Poly, dict[str, int]]:
    """The product, and its cycles by step from a cold OTBN."""
    otbn, out = open_otbn(ibex), ibex.room_for("kplus_poly_t")
    inputs = [ibex.allocate(pack(entry.ring, poly)) for poly in (a, b)]
    steps = _steps(ibex, 1, "kplus_poly_mul", otbn, f"kplus_{entry.name}", *inputs, out)
    return unpack(ibex.read(out)), steps


def ring_buffers(
    target: Target, plan: RingPlan, a: Sequence[Poly], b: Sequence[Poly]
) -> list[Buffer]:
    """The arguments of a ring's product after its handle: a, b, the workspace and the output."""
    lane, n = lane_type(plan.shape), plan.ring.n
    operands = [target.allocate(np.array(polys, lane).tobytes()) for polys in (a, b)]
    return [*operands, *map(target.allocate, (4 * workspace_words(plan), n * lane.itemsize))]


def read_residues(target: Target, plan: RingPlan, out: Buffer) -> Poly:
    return residues(plan.shape, target.read(out))


def driver_ring_product(
    ibex: Target, plan: RingPlan, a: Sequence[Poly], b: Sequence[Poly]
) -> tuple[Poly, dict[str, int]]:
    """As `driver_product`, in any ring. Each operand is its terms, centred."""
    otbn, buffers = open_otbn(ibex), ring_buffers(ibex, plan, a, b)
    steps = _steps(ibex, len(plan.runs), plan.description.function, otbn, *buffers)
    return read_residues(ibex, plan, buffers[-1]), steps


def driver_matvec(
    target: Target, ring: Ring, matrix: Matrix, vector: list[Poly], calls: int = 1
) -> list[Poly]:
    """Only the first of the `calls` loads the image."""
    otbn, out = open_otbn(target), target.room_for("kplus_poly_t", len(matrix))
    work = target.room_for("kplus_matvec_work_t", len(vector))
    entries = [poly for row in matrix for poly in row]
    inputs = [target.allocate(pack(ring, *polys)) for polys in (entries, vector)]
    for _ in range(calls):
        checked(target, "kplus_matvec", otbn, len(matrix), len(vector), *inputs, work, out)
    words = unpack(target.read(out))
    return [words[i : i + ring.n] for i in range(0, len(words), ring.n)]

"""Products through the C driver, on a Target."""

from kplus.api.calls import checked, open_otbn
from kplus.api.protocol import Matrix, pack, unpack
from kplus.gen.registry import Entry
from kplus.gen.ring import Poly, Ring
from kplus.simulators.target import Target


def driver_product(ibex: Target, entry: Entry, a: Poly, b: Poly) -> tuple[Poly, dict[str, int]]:
    """The product, and its cycles by step from a cold OTBN.

    A second call, which finds the image resident, tells the load from the rest.
    """
    otbn, out = open_otbn(ibex), ibex.room_for("kplus_poly_t")
    inputs = [ibex.allocate(pack(entry.ring, poly)) for poly in (a, b)]
    totals = []
    for _ in range(2):
        checked(ibex, "kplus_poly_mul", otbn, f"kplus_{entry.name}", *inputs, out)
        totals.append(ibex["cycles"])
    cold, resident = totals
    before = ibex["started_at"] - ibex["called_at"]
    during = ibex["finished_at"] - ibex["started_at"]
    steps = {
        "load": cold - resident,
        "transfer in": before,
        "OTBN": during,
        "transfer out": resident - before - during,
    }
    return unpack(ibex.read(out)), steps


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

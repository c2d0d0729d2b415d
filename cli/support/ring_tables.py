"""What `kplus params` prints of a ring's plan, and of the presets."""

from collections.abc import Iterator

from tabulate import tabulate

from kplus.api import RINGS, RingPlan, find_ring
from kplus.gen.rings.firmware import workspace_words
from kplus.gen.rings.runs import Run


def _operands(plan: RingPlan) -> str:
    d = plan.description
    return f"{d.a} by {d.b}" + (f", summed over {d.terms} products" if d.terms > 1 else "")


def presets_table() -> str:
    rows = (
        [plan.name, plan.ring.n, plan.ring.q, plan.ring.modulus, _operands(plan), plan.method]
        for plan in map(find_ring, RINGS)
    )
    return str(tabulate(rows, ["preset", "n", "q", "modulus", "operands", "runs and shape"]))


def _layout(plan: RingPlan) -> str:
    if plan.is_direct:
        return "the ring is the kernel's own"
    if plan.description.terms > 1:
        return f"each run adds up {plan.terms_a_run} products"
    parts = f"{plan.parts} part{'s' * (plan.parts > 1)} of {plan.part_length} coefficients"
    return parts + (", padded so that nothing wraps" if plan.shape.padded else "")


def _facts(plan: RingPlan) -> Iterator[tuple[str, str]]:
    shape, sneeze = plan.shape, plan.reduction
    yield "ring", f"{plan.name}: {plan.ring}"
    yield "operands", f"{_operands(plan)}, as signed lanes of {shape.lane_bits} bits"
    yield "method", f"{plan.method_in_words}; {_layout(plan)}"
    yield (
        "kernel",
        f"l = {shape.l} and t = {shape.t}, modulo X^{shape.n} + 1 and 2^{shape.bits} + 1",
    )
    if centred := [name for name, again in zip("ab", plan.centred, strict=True) if again]:
        yield "centred again", f"the sums of parts of {' and '.join(centred)}"
    yield "coefficients", f"up to {plan.bound:,} of either sign, before reduction"
    yield "exact up to", f"{plan.limit:,}"
    yield "lane bias", f"{sneeze.bias:,} = {sneeze.bias // sneeze.q:,} q"
    by_reciprocal = f"by the reciprocal ceil(2^{sneeze.k} / q) = {sneeze.reciprocal:#x}"
    yield "SNEEZE", "by a mask" if sneeze.masks else by_reciprocal
    yield "workspace", f"{4 * workspace_words(plan):,} bytes"


def _factor(run: Run) -> str:
    terms = sorted([*((j, "+") for j in run.plus), *((j, "-") for j in run.minus)])
    powers = {0: "1", 1: "X"}
    return " ".join(f"{sign} {powers.get(j, f'X^{j}')}" for j, sign in terms).removeprefix("+ ")


def plan_tables(plan: RingPlan) -> str:
    tables = [tabulate(_facts(plan), tablefmt="plain", disable_numparse=True)]
    if plan.parts > 1:
        bounds = plan.bounds()
        rows = (
            [number, ", ".join(map(str, run.parts)), _factor(run), bounds[len(run.parts)]]
            for number, run in enumerate(plan.runs, 1)
        )
        headers = ["run", "sums parts", "its result is added times", "coefficients up to"]
        tables.append(tabulate(rows, headers, intfmt=","))
    return "\n\n".join(tables)

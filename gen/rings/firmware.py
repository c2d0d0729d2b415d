"""What a ring's C is told. host/ring/description.h explains each name."""

import collections
from typing import NamedTuple

import sympy

from kplus.gen.interval import Interval, unsigned
from kplus.gen.kronecker import exact_reciprocal
from kplus.gen.ring import Ring
from kplus.gen.rings.description import Bounds
from kplus.gen.rings.norms import Norms
from kplus.gen.rings.plan import RingPlan
from kplus.gen.rings.sneeze import is_power_of_two

_RESULT_TURN = 8  # The driver adds up so many lanes at a time.
_SUM_BITS = 31  # A lazy sum with its bias fits so many.


def checked_norms(bounds: Bounds, ring: Ring) -> Norms:
    """What the driver compares an operand with. A sum that is not named has 0."""
    return Norms(bounds.norms(ring).largest, bounds.total or 0, bounds.squares or 0)


class Reducer(NamedTuple):
    """How the driver reduces a sum of results modulo q."""

    lazy: bool
    bias: int = 0
    # (x reciprocal) >> (32 + shift) is x div q, for any x up to twice the bias.
    reciprocal: int = 0
    shift: int = 0


def reducer(plan: RingPlan) -> Reducer:
    ring = plan.ring
    if is_power_of_two(ring.q):
        return Reducer(lazy=True)
    # A sum takes the results whose exponents are equal to its own modulo the number of parts.
    results = collections.Counter(j % plan.parts for run in plan.runs for j in run.plus + run.minus)
    folded = (1 + len(ring.wrap)) * max(results.values())
    bias = ring.q * max(folded, plan.most_summed)  # It also serves to centre a sum of parts.
    if 2 * bias >= 2**_SUM_BITS:
        return Reducer(lazy=False)
    shift = max(32, exact_reciprocal(ring.q, (2 * bias).bit_length())[1])
    reciprocal = int(sympy.ceiling(sympy.Rational(2**shift, ring.q)))
    Interval(reciprocal, reciprocal).within(unsigned(32), "the driver's reciprocal of q")
    return Reducer(True, bias, reciprocal, shift - 32)


def result_lanes(plan: RingPlan) -> int:
    if not plan.shape.padded:
        return plan.shape.n
    return -(-2 * plan.part_length // _RESULT_TURN) * _RESULT_TURN


def sum_count(plan: RingPlan) -> int:
    if plan.description.terms > 1:
        return plan.ring.n
    return plan.parts * result_lanes(plan) + plan.parts - 1


def workspace_words(plan: RingPlan) -> int:
    if plan.is_direct:
        return 1  # C has no empty struct.
    lanes = 2 * plan.shape.operand_lanes + result_lanes(plan)
    return lanes * plan.shape.lane_bits // 32 + sum_count(plan)


def constants(plan: RingPlan) -> dict[str, int]:
    """The enumerators, but for the addresses that the image gives."""
    ring, shape, reduction = plan.ring, plan.shape, reducer(plan)
    values = {
        "kN": ring.n,
        "kQ": ring.q,
        "kWrapSign": ring.wrap[0],
        "kWrapX": sum(ring.wrap[1:]),
        "kOperandLanes": shape.operand_lanes,
        "kResultLanes": result_lanes(plan),
        "kPadded": shape.padded,
        "kRunCount": len(plan.runs),
        "kParts": plan.parts,
        "kMostSummed": plan.most_summed,
        "kCentreA": plan.centred[0],
        "kCentreB": plan.centred[1],
        "kSumCount": sum_count(plan),
        "kLazy": reduction.lazy,
        "kBias": reduction.bias,
        "kReciprocalShift": reduction.shift,
    }
    return {name: int(value) for name, value in values.items()}

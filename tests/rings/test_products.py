"""Every preset, and seeded random rings, against schoolbook multiplication.

Each runs on the native model through Python's loop, and through the C under both sanitizers.
"""

import dataclasses
import random

import pytest

from kplus.api import RINGS, KplusError, describe_ring, find_ring, multiply
from kplus.api.schoolbook import schoolbook_sum
from kplus.api.tiling import run_kernel, run_ring
from kplus.checks.operands import at_each_bound, extreme_operands, random_operands
from kplus.gen.ring import Modulus, centred
from kplus.gen.rings.firmware import reducer
from kplus.simulators.artefacts import link_with_devices
from kplus.simulators.model import Model
from kplus.simulators.target import Target
from kplus.toolchain.artefacts import ring_object
from kplus.toolchain.tools import cross_tool, run_tool

# Each takes a path that no preset does.
CORNERS = {
    "least": {"n": 1, "q": 2},
    "least_trinomial": {"n": 2, "q": 3, "modulus": "x^n-x-1"},
    "largest_narrow_q": {"n": 256, "q": 65535, "b": 255},
    "sums_that_wrap": {"n": 1024, "q": 2**16, "b": 3},
    "both_centred": {"n": 821, "q": 4096, "modulus": "x^n-1"},
    "unreduced_operand": {"n": 512, "q": 12289, "a": 12288, "b": 8},
    "wide_padded_eager": {"n": 301, "q": 2**30 - 35, "modulus": "x^n-x-1", "b": 2**18},
    "wide_centred_eager": {"n": 2048, "q": 2**30 - 1, "b": 2**16},
    "wide_power_of_two": {"n": 512, "q": 2**30, "b": 2**20},
    "wide_norms": {"n": 256, "q": 2**30 - 1, "a_squares": 2**61, "b_l1": 2**26 + 5},
    "seven_parts": {"n": 3584, "q": 3, "a_l1": 1000},
}
SEEDS_IN_CI, SEEDS = 12, 150


def random_ring(seed):
    """The first that the seed describes and gen/ accepts. Sizes are uniform in their logarithm."""
    rng = random.Random(seed)

    def size(most):
        return rng.randint(1, max(1, most >> rng.randrange(most.bit_length())))

    while True:
        n = rng.choice((rng.randint(1, 300), rng.randint(1, 2048), 256 * rng.randint(1, 16)))
        bits = rng.randint(1, 30)
        q = rng.choice((2**bits, rng.randint(2, 2**bits), rng.randint(2, 2**bits)))
        bounds = {}
        for operand in "ab":
            largest = bounds[operand] = rng.choice((q // 2, size(q // 2), size(q)))
            bounds[f"{operand}_l1"] = rng.choice((None, None, size(n * largest)))
            squares = size(min(n * largest**2, 2**62))
            bounds[f"{operand}_squares"] = rng.choice((None, None, squares))
        try:
            return describe_ring(n, q, rng.choice([*Modulus]), name=f"seed{seed}", **bounds)
        except KplusError:
            continue


def named(name):
    if name in CORNERS:
        return describe_ring(name=name, **CORNERS[name])
    return find_ring(name) if name in RINGS else random_ring(int(name.removeprefix("seed")))


NAMES = [
    *RINGS,
    *CORNERS,
    *(
        pytest.param(f"seed{seed}", marks=[] if seed < SEEDS_IN_CI else pytest.mark.full)
        for seed in range(SEEDS)
    ),
]


@pytest.fixture(scope="module", params=NAMES)
def plan(request):
    return named(request.param)


@pytest.fixture(scope="module")
def target(plan):
    with Target(link_with_devices("sanitized", rings=[plan.description])) as native:
        yield native


def test_at_the_bounds(plan, target, call):
    rng, model = random.Random(plan.name), Model()
    drawn = ((f"draw {i}", *random_operands(plan, rng)) for i in range(3))
    for label, a, b in (*drawn, *extreme_operands(plan)):
        expected = schoolbook_sum(plan.ring, a, b)
        assert run_ring(plan, model, a, b) == expected, label
        assert call(target, plan, a, b).product() == expected, label


def with_one_replaced(plan, past):
    """Random operands, where the last term of one has a norm that is `past` above its bound."""
    operands, half = random_operands(plan, random.Random(0)), 2 ** (plan.shape.lane_bits - 1)
    for side, bounds in enumerate((plan.description.a, plan.description.b)):
        for label, poly in at_each_bound(plan.ring, bounds, past).items():
            if all(-half <= x < half for x in poly):
                changed = list(operands)
                changed[side] = [*operands[side][:-1], poly]
                yield f"{'ab'[side]}: {label}", *changed


def test_each_bound_is_reached_and_not_passed(plan, target, call):
    reached, passed = (list(with_one_replaced(plan, past)) for past in (0, 1))
    assert reached and passed
    for label, a, b in reached:
        assert call(target, plan, a, b).product() == schoolbook_sum(plan.ring, a, b), label
    for label, a, b in passed:
        assert call(target, plan, a, b).fails_cleanly("OutOfRange"), label


def test_the_ends_of_a_lane_are_refused(plan, target, call):
    """They make every sum in the check as large as it can be."""
    d, half = plan.description, 2 ** (plan.shape.lane_bits - 1)
    for lane in (-half, half - 1):
        a = b = [[lane] * plan.ring.n] * d.terms
        within = all(bounds.norms(plan.ring).largest >= abs(lane) for bounds in (d.a, d.b))
        assert within or call(target, plan, a, b).fails_cleanly("OutOfRange")


def test_clang_too_compiles_it_without_a_warning(plan):
    """Which comparisons are always true, or which constants idle, differs from ring to ring."""
    symbols = run_tool(
        [cross_tool("nm"), ring_object(plan.description, "ibex-clang", flags=["-O0"])]
    )
    assert f" T {plan.description.function}\n" in symbols


def test_python_refuses_what_the_c_refuses(plan):
    """It centres first, so a residue cannot pass a bound of q/2."""
    q = plan.ring.q
    for label, a, b in with_one_replaced(plan, 1):
        if all(x == centred(x, q) for poly in (*a, *b) for x in poly):
            operands = (a, b) if plan.description.terms > 1 else (a[0], b[0])
            with pytest.raises(KplusError, match=f"^{label[0]}.*the ring allows"):
                multiply(*operands, on="model", ring=plan)


def test_the_corners_take_the_paths_that_their_names_say():
    plans = {name: named(name) for name in CORNERS}
    for name, plan in plans.items():
        assert (plan.shape.letter == "W") == name.startswith("wide"), name
        assert any(plan.centred) == ("centred" in name), name
        assert plan.is_direct or reducer(plan).lazy != ("eager" in name), name
    assert plans["both_centred"].centred == (True, True)
    assert plans["wide_padded_eager"].shape.padded
    assert plans["seven_parts"].parts == 7


@pytest.mark.parametrize("name", ["mlkem", "falcon512"])
def test_the_kernel_alone_is_wrong_past_its_limit(name):
    """This is why the driver checks. A lane of 16 bits can reach twice the limit."""
    plan, lane = find_ring(name), 2**15 - 1
    for terms, exact in ((1, True), (3, False)):
        product = run_kernel(plan, Model(), [lane] * terms, [lane] * terms)
        assert (product[terms - 1] == terms * lane**2 % plan.ring.q) == exact


def test_falcon_1024_needs_its_sums_centred():
    plan = find_ring("falcon1024")
    uncentred = dataclasses.replace(plan, centred=(False, False))
    assert any(
        run_ring(uncentred, Model(), a, b) != schoolbook_sum(plan.ring, a, b)
        for _, a, b in extreme_operands(plan)
    )

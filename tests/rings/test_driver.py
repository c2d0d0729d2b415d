"""What a ring's C promises besides its result: clean failures, constant time, and no trace."""

import random
import re
import struct

import pytest

from kplus.api import describe_ring, find_ring
from kplus.api.calls import checked
from kplus.api.driver import read_residues
from kplus.api.schoolbook import schoolbook_sum
from kplus.checks.operands import extreme_operands, random_operands
from kplus.simulators.artefacts import link_with_devices
from kplus.simulators.target import Buffer, EarlGrey, Target, TargetError
from kplus.toolchain.artefacts import (
    HOST,
    compiled,
    ibex_objects,
    link_ibex,
    ring_firmware,
    ring_folder,
    ring_image,
    ring_object,
)
from kplus.toolchain.tools import copy_tree, cross_tool, find_tool, run_tool

# Between them, they take every path of host/ring/.
PLANS = [
    *map(find_ring, ("falcon512", "falcon1024", "ees401ep1", "swifft_sum32")),
    describe_ring(131, 2**30 - 35, "x^n-x-1", a_l1=2**35, b_squares=2**48, name="wide"),
]
RINGS = [plan.description for plan in PLANS]
COMPILERS = [(name, f"-O{level}") for name in ("ibex", "ibex-clang") for level in "0g123sz"]
IN_CI = [("ibex", "-O2"), ("ibex-clang", "-Os")]
STACK_BYTES = 8192
CACHE_OFF = struct.pack("<2I", 0x7C00F073, 0x00008067)  # csrci cpuctrl, 1; ret

each_plan = pytest.mark.parametrize("plan", PLANS, ids=[plan.name for plan in PLANS])
each_compiler = pytest.mark.parametrize(
    "compiler",
    [
        pytest.param(x, id="".join(x), marks=[] if x in IN_CI else pytest.mark.full)
        for x in COMPILERS
    ],
)


def operands(plan, seed=0):
    return random_operands(plan, random.Random(seed))


@pytest.fixture
def target():
    with Target(link_with_devices("sanitized", rings=RINGS)) as native:
        yield native


@each_plan
def test_each_pointer_may_be_null(target, call, plan):
    product = call(target, plan, *operands(plan))
    for place in range(len(product.arguments)):
        arguments = product.arguments
        arguments[place] = None
        target.write(product.out.address, b"\xa5" * product.out.size)
        assert product.status(*arguments) == "BadArgument"
        assert any(target.read(product.out)) == (arguments[-1] is None)
    assert target["loads"] == target["transfers"] == 0


@each_plan
def test_a_fault_in_any_run_fails_cleanly(target, call, plan, fatal):
    target["software_errors_fatal"] = int(fatal)
    a, b = operands(plan)
    for run in range(1, len(plan.runs) + 1):
        for fault, status in (
            ("error_run", "Locked" if fatal else "OtbnError"),
            ("miscounted_run", "BadInstructionCount"),
            ("endless_run", "Timeout"),
        ):
            product = call(target, plan, a, b)
            target[fault], target["error_bits"] = target["runs"] + run, 1
            assert product.fails_cleanly(status)
            if status != "BadInstructionCount":
                target.request("occupy", 0, 0, 0)  # A reset.
            assert product.product() == schoolbook_sum(plan.ring, a, b)


def test_a_closed_handle_is_refused(target, call):
    for plan in PLANS:
        product = call(target, plan, *operands(plan))
        product.product()
        checked(target, "kplus_otbn_close", product.otbn)
        assert product.fails_cleanly("BadSequence")


def test_an_image_stays_resident_until_another_ring_comes(target, call):
    first, second = PLANS[:2]
    product = call(target, first, *operands(first))
    words = len(ring_image(first.description).imem) // 4
    expected = product.product()
    assert (product.product(), target["loads"]) == (expected, words)
    zeros = [target.allocate(bytes(8192)) for _ in range(4)]
    checked(target, second.description.function, product.otbn, *zeros)
    assert (product.product(), target["loads"]) == (expected, 3 * words)


def secretly(call, program):
    options = ["-q", "--error-exitcode=9", "--exit-on-first-error=yes"]
    with Target(program, [find_tool("valgrind"), *options]) as target:
        for plan in PLANS:
            product = call(target, plan, *operands(plan))
            target.request("secret", *product.a)
            target.request("secret", *product.b)
            assert product.status() == "Ok"


def test_memcheck_finds_no_secret_branch_or_address(call):
    secretly(call, link_with_devices("memcheck", rings=RINGS))


def planted_source(tmp_path, ring, file, old, new):
    """A ring's source, beside its header and a copy of host/ that has a fault."""
    copy_tree(HOST, tmp_path)
    copy_tree(ring_folder(ring) / "include", tmp_path)
    copy_tree(ring_folder(ring), tmp_path)
    text = (tmp_path / file).read_text()
    assert old in text
    (tmp_path / file).write_text(text.replace(old, new))
    return tmp_path / f"{ring.image}.c"


def test_memcheck_sees_a_planted_branch(call, tmp_path):
    source = planted_source(tmp_path, RINGS[0], "ring/norms.h", "kplus_declassified(", "(")
    with pytest.raises(TargetError, match="status 9"):
        secretly(call, link_with_devices("memcheck", [source], rings=RINGS[1:]))


def built_by(compiler, sources=None):
    profile, level = compiler
    flags = [] if compiler == IN_CI[0] else [level]
    rings = sources or [ring_object(ring, profile, flags=flags) for ring in RINGS]
    return rings, link_ibex([*rings, *ibex_objects(profile=profile, flags=flags)])


def traces(call, firmware, plan):
    """For valid operands and then for invalid ones: the cycles and the stack of several calls."""
    _, *largest = next(extreme_operands(plan))
    outside = [[[-(2 ** (plan.shape.lane_bits - 1))] * plan.ring.n] * plan.description.terms]
    valid = operands(plan)
    for status, cases in (
        ("Ok", (valid, operands(plan, 1), largest)),
        ("OutOfRange", ((*outside, valid[1]), (valid[0], *outside))),
    ):
        seen = set()
        for a, b in cases:
            with EarlGrey(firmware) as ibex:
                ibex.call(ibex.allocate(CACHE_OFF).address)
                product = call(ibex, plan, a, b)
                stack = Buffer(ibex.sram_end - STACK_BYTES, STACK_BYTES)
                ibex.write(stack.address, b"\xa5" * stack.size)
                assert product.status() == status
                seen.add((ibex["cycles"], ibex.read(stack)))
                if status == "Ok":
                    assert read_residues(ibex, plan, product.out) == schoolbook_sum(plan.ring, a, b)
        yield seen


@each_compiler
def test_on_ibex_neither_the_cycles_nor_the_stack_show_the_operands(call, compiler):
    rings, firmware = built_by(compiler)
    for plan in PLANS:
        assert [len(seen) for seen in traces(call, firmware, plan)] == [1, 1], plan.name
    listing = run_tool([cross_tool("objdump"), "-dr", *rings])
    assert compiler[1] == "-O0" or not re.findall(r"\t(?:div|rem)u?\t|__u?(?:div|mod)\w+", listing)


def test_the_comparison_sees_a_missing_wipe(call, tmp_path):
    plan = PLANS[-1]
    wipe = "kplus_wipe_deep_stack(status)"
    source = planted_source(tmp_path, plan.description, "ring/tiled.h", wipe, "status")
    unoptimised = compiled(
        [source], "ibex", [HOST / "include"], ["-O0"]
    )  # It keeps all on the stack.
    _, firmware = built_by(IN_CI[0], unoptimised)
    assert len(next(traces(call, firmware, plan))) > 1


def test_a_program_links_only_the_ring_that_it_names():
    wanted, other = RINGS[1], RINGS[2]
    program = link_ibex([*map(ring_object, RINGS), *ibex_objects()], [wanted.function])
    with EarlGrey(program) as ibex:
        flash = b"".join(data for _, data in ibex.program.segments)
    assert ring_image(wanted).imem in flash
    assert ring_image(other).imem not in flash
    assert len(flash) < 2 * len(ring_image(wanted).imem)


def test_a_ring_has_no_writable_globals():
    symbols = run_tool([cross_tool("nm"), ring_firmware(RINGS[1]), *map(ring_object, RINGS)])
    assert not re.findall(r" [bBdDsSgGC] (?!_)\w+", symbols)
    assert re.findall(r" [rR] kRuns", symbols)

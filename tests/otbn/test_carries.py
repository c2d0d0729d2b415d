"""Carries that random inputs miss: an input that needs each, or a proof that none does."""

import re

import pytest
import z3

from kplus.api.schoolbook import WrongResult
from kplus.checks import mutation
from kplus.checks.kernels import find_kernel
from kplus.checks.polynomials import sparse
from kplus.gen.dilithium import challenge
from kplus.gen.dilithium.ring import DILITHIUM
from kplus.simulators.model import Model
from kplus.toolchain.artefacts import build_image

PLAN = challenge.ChallengePlan(DILITHIUM)
H3_TOP = "backward_outer", "bn.subb w10, w19, w13, FG1"
CHALLENGE_CARRY = "challenge_transform", "bn.subb w6, w6, w0"


def assert_needed(kernel, operands, routine, instruction):
    listing = build_image(kernel.image).listing
    (word,) = (
        word
        for word, line in listing.items()
        if (line.routine, line.text) == (routine, instruction)
    )
    kernel.check(Model(), operands, "the whole image")
    with pytest.raises(WrongResult):
        kernel.check(mutation.Mutant(word, seed=0), operands, "the mutant")
    return word


@pytest.mark.parametrize(
    ("name", "case", "place"),
    [
        ("polymul_t8", "t8_carry", ("multiply", "bn.addc w31, w31, w0")),
        ("polymul_t32", "t32_h3", H3_TOP),
        ("matvec_1x7", "matvec_h3", H3_TOP),
    ],
)
def test_an_extreme_input_kills_the_mutant(name, case, place):
    kernel = find_kernel(name)
    word = assert_needed(kernel, kernel.extremes()[case], *place)
    assert mutation.explanation(build_image(kernel.image), word) is None


def challenge_carry_can_act(largest):
    """Whether the last subtraction of `challenge_transform` can change its word.

    Each evaluation point sends the monomials of c to distinct powers of 4, up to sign. So a value
    is a base-4 number with digits up to `largest` in size, plus a small multiple of the modulus.
    Only its low digits are constrained here, so this covers more values than can occur.
    """
    listing = build_image("dilithium").listing.values()
    code = "\n".join(line.text for line in listing if line.routine == "challenge_transform")
    (shift,) = {int(bits) for bits in re.findall(r"bn\.rshi .* >> (\d+)", code)}

    x, multiple, *digits = z3.BitVecs(["x", "multiple", *(f"digit{i}" for i in range(9))], 768)
    most = int(PLAN.values.high) + 1
    low_part = multiple + sum(digit << 2 * i for i, digit in enumerate(digits))
    solver = z3.Solver()
    solver.add(*(z3.And(digit >= -largest, digit <= largest) for digit in digits))
    solver.add(z3.ULE(multiple, most), z3.ULE(z3.LShR(x, 512), most))
    solver.add(z3.Extract(17, 0, x) == z3.Extract(17, 0, low_part))

    # The scaled value is the bits that stay below 2^512, less those that pass it.
    scaled = z3.ZeroExt(256, z3.Extract(511, 0, x << 512 - shift)) - z3.LShR(x, shift)
    residue = scaled - (scaled >> 512)
    solver.add(z3.Extract(511, 256, residue) != z3.Extract(511, 256, scaled))
    return solver.check()


def test_no_challenge_needs_the_carry_of_its_transform():
    for k in range(challenge.T):
        point = challenge.LANE // challenge.T + 2 * PLAN.bits // challenge.T * k
        powers = {point * n % PLAN.bits for n in range(256)}
        assert powers == set(range(0, PLAN.bits, 2))
    assert challenge_carry_can_act(largest=1) == z3.unsat


def test_a_coefficient_of_two_would_need_it():
    """The proof can fail, and the assembly then needs the instruction too."""
    assert challenge_carry_can_act(largest=2) == z3.sat
    operands = sparse(DILITHIUM, {8: 2, 200: 1}), [list(range(256))]
    assert_needed(find_kernel("challenge_small"), operands, *CHALLENGE_CARRY)

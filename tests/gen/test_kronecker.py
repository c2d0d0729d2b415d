import random

import pytest
import z3

from kplus.api.schoolbook import schoolbook
from kplus.checks.polynomials import extreme_pairs, random_poly
from kplus.gen import element, kronecker, model, polymul
from kplus.gen.dilithium import challenge, fraction, ntt
from kplus.gen.dilithium.products import FractionReduction
from kplus.gen.dilithium.ring import DILITHIUM
from kplus.gen.interval import BoundError, Interval, around
from kplus.gen.shape import Shape
from kplus.gen.sweep import sweep

Q = DILITHIUM.q


@pytest.mark.parametrize(
    ("l", "t"), [(55, 1), (56, 2), (56, 8), (64, 8), (64, 16), (64, 32), (64, 64)]
)
def test_the_model_multiplies(l, t):
    p, rng = kronecker.derive(DILITHIUM, l, t), random.Random(l * t)
    for a, b in [
        (random_poly(DILITHIUM, rng), random_poly(DILITHIUM, rng)),
        *list(extreme_pairs(DILITHIUM).values())[:11],
    ]:
        assert model.product(p, a, b) == schoolbook(DILITHIUM, a, b)


def test_the_least_l_counts_the_sign():
    assert kronecker.derive(DILITHIUM, 64, 8).least_l == 55
    assert kronecker.derive(DILITHIUM, 64, 8, b=523_775, terms=5).least_l == 54


@pytest.mark.parametrize(
    ("l", "t", "reason"),
    [
        (54, 2, "takes l = 55"),
        (56, 16, "does not divide l"),
        (60, 3, "does not divide n"),
        (64, 0, "at least 1"),
    ],
)
def test_an_invalid_set_is_refused_with_its_reason(l, t, reason):
    with pytest.raises(kronecker.InvalidParameters, match=reason):
        kronecker.derive(DILITHIUM, l, t)


def test_the_exact_reciprocal_that_params_prints():
    """No image uses it. test_reciprocals.py proves the ones that ship."""
    p = kronecker.derive(DILITHIUM, 64, 8)

    def can_fail(reciprocal):
        k, r = z3.Ints("k r")
        x, unit = k * Q + r, 2**p.reciprocal_shift
        solver = z3.Solver()
        solver.add(k >= 0, r >= 0, r < Q, x < 2**64)
        solver.add(z3.Or(x * reciprocal < k * unit, x * reciprocal >= (k + 1) * unit))
        return solver.check()

    assert can_fail(p.reciprocal) == z3.unsat
    assert can_fail(p.reciprocal - 1) == z3.sat


@pytest.mark.parametrize(
    "plant",
    [
        lambda: polymul.Plan(DILITHIUM, Shape(256, 64, 32), FractionReduction, 8, (2 * Q, 2 * Q)),
        lambda: FractionReduction(DILITHIUM, 64, 2**58, 32, Interval(-1, 0)),
        lambda: FractionReduction(DILITHIUM, 64, 2**50, 8, around(3)),
        lambda: element.shift(around(2**20), 238, 512),
        lambda: element.forward([around(2000), around(1)], 512),
        lambda: ntt.Ntt(DILITHIUM)._check_inverse(fraction.product_noise(Q), 5),
    ],
)
def test_a_bound_that_does_not_hold_stops_the_build(plant):
    with pytest.raises(BoundError, match="may reach"):
        plant()


def test_a_heavier_challenge_stops_the_build(monkeypatch):
    monkeypatch.setattr(challenge, "WEIGHT", 64)
    with pytest.raises(BoundError, match="a lane"):
        challenge.ChallengePlan(DILITHIUM)


def test_the_sweep_has_the_widths_of_the_thesis():
    widths = {(count.l, count.t): count.operand_bits for count in sweep(DILITHIUM)}
    assert [widths[pair] for pair in ((56, 4), (56, 8), (64, 8), (64, 16))] == [
        3585,
        1793,
        2049,
        1025,
    ]
    assert (54, 2) not in widths

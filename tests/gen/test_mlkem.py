"""ML-KEM's bounds stop the build when they fail, and its conversions hold at their limits."""

import numpy as np
import pytest

from kplus.gen.interval import BoundError, Interval, around
from kplus.gen.mlkem import compress, firmware, fraction, plan
from kplus.gen.mlkem.levels import LEVELS, Level

Q = 3329


@pytest.mark.parametrize(
    ("bias", "dropped"), [(2**19, 16), (2**32 // Q // 2, 0)], ids=["OTBN", "Ibex"]
)
def test_a_fraction_converts_with_all_the_noise_that_is_allowed_and_no_more(bias, dropped):
    allowed, x = fraction.tolerance(bias, dropped), np.arange(Q)

    def converts(held):
        return np.array_equal(((held + bias) % 2**32 >> dropped) * Q >> 32 - dropped, x)

    lowest, highest = -(-(x << 32) // Q) + int(allowed.low), (x << 32) // Q + int(allowed.high)
    assert converts(lowest)
    assert converts(highest)
    assert not converts(lowest - 100)
    assert not converts(highest + 100)


@pytest.mark.parametrize(
    ("derive", "what"),
    [
        (lambda: plan.inverse_noise(around(5000)), "the inverse NTT"),
        (lambda: plan.forward_noise(100_000), "the NTT"),
        (lambda: plan.row_noise(200), "a sum of base products"),
        (lambda: plan.KemPlan(Level(k=5, eta=2, du=10, dv=4)), "the end of"),
        (lambda: plan.KemPlan(Level(k=3, eta=2, du=20, dv=4)), "d = 20"),
        (lambda: compress.message_offset(around(330_000)), "d = 1"),
        (lambda: firmware.ibex_noise(10), "on Ibex"),
    ],
)
def test_a_bound_that_fails_stops_the_build(derive, what):
    with pytest.raises(BoundError, match=what):
        derive()


def test_11_bits_need_the_half_and_the_inverse_on_ibex_its_reduction(monkeypatch):
    monkeypatch.setattr(compress, "MOST_PLAIN_BITS", 11)
    with pytest.raises(BoundError, match="d = 11"):
        compress.rounding(11)
    monkeypatch.setattr(firmware, "_REDUCED_AFTER", 0)
    with pytest.raises(BoundError, match="inverse NTT"):
        firmware.ibex_noise(2)


def test_the_headers_of_the_routines_state_true_bounds():
    row = plan.row_noise(max(level.k for level in LEVELS.values()))
    row.within(Interval(-100, 100), "a row")
    assert plan.inverse_noise(row).magnitude < 2**18

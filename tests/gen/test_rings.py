"""What gen/rings/ derives: the tables of runs, the choice of a shape, and the bounds."""

import random

import numpy as np
import pytest
import sympy

from kplus.api.schoolbook import schoolbook
from kplus.checks.operands import extreme_operands
from kplus.gen.ring import Modulus, Ring
from kplus.gen.rings import presets
from kplus.gen.rings.description import UnsupportedRing, describe
from kplus.gen.rings.kernel import KernelPlan
from kplus.gen.rings.norms import Norms, product_bound
from kplus.gen.rings.plan import plan
from kplus.gen.rings.runs import karatsuba
from kplus.gen.rings.shapes import SHAPES

METHODS = {
    "1 S": "mlkem saber swifft",
    "8 S": "swifft_sum32",
    "1 D": "falcon512 newhope512 glp512_cs",
    "3 D": "falcon1024 ntruhps509 newhope1024 ees401ep1",
    "6 D": "ntruhps677 ntruhrss701 sntrup761 ees659ep1",
    "9 D": "ntruhps821",
    "15 D": "ees1087ep1",
    "18 D": "ees1499ep1",
    "1 W": "rlwe256",
    "3 W": "glp512 rlwe512",
    "9 W": "glp1024 rlwe1024",
    "27 W": "rlwe2048",
}


def test_each_preset_has_its_method():
    expected = {name: method for method, names in METHODS.items() for name in names.split()}
    assert {preset.name: plan(preset).method for preset in presets.PRESETS} == expected


@pytest.mark.parametrize(("parts", "count"), list(enumerate((1, 3, 6, 9, 15, 18, 28, 27), 1)))
def test_the_runs_add_up_to_the_product(parts, count):
    _, x, *symbols = sympy.ring([f"s{i}" for i in range(2 * parts + 1)], sympy.ZZ)
    a, b = symbols[:parts], symbols[parts:]
    total = sum(
        sum(a[i] for i in run.parts)
        * sum(b[i] for i in run.parts)
        * (sum(x**j for j in run.plus) - sum(x**j for j in run.minus))
        for run in karatsuba(parts)
    )
    assert total == sum(a[i] * b[j] * x ** (i + j) for i in range(parts) for j in range(parts))
    assert len(karatsuba(parts)) == count


def test_no_sum_of_parts_passes_its_norms_nor_a_product_its_bound():
    rng = random.Random(0)
    for _ in range(2000):
        parts, length = rng.randint(1, 4), rng.randint(1, 4)
        polys = [rng.choices(rng.choices(range(-9, 10), k=2), k=parts * length) for _ in "ab"]
        sums = [np.reshape(poly, (parts, length)).sum(axis=0).tolist() for poly in polys]
        norms = [Norms.of(poly).summed(parts, length) for poly in polys]
        for total, bounds in zip(sums, norms, strict=True):
            assert all(vars(Norms.of(total))[name] <= x for name, x in vars(bounds).items()), polys
        assert max(abs(np.convolve(*sums))) <= product_bound(*norms), polys


@pytest.mark.parametrize("name", [name for name in presets.names() if name != "swifft_sum32"])
def test_the_extreme_operands_come_within_a_percent_of_the_bound(name):
    """So the bound is tight, and the tests that use those operands do try it."""
    chosen, reached = plan(presets.find(name)), 0
    k, half = chosen.parts, chosen.ring.q // 2
    for _, (a,), (b,) in extreme_operands(chosen):
        for run in (chosen.runs[0], chosen.runs[-1]):
            x, y = (np.pad(p, (0, -len(p) % k)).reshape(-1, k)[:, run.parts].sum(1) for p in (a, b))
            x = np.clip(x, -half, half) if chosen.centred[0] else x
            reached = max(reached, int(abs(np.convolve(x, y)).max()))
    assert 0.99 * chosen.bound <= reached <= chosen.bound <= chosen.limit


def test_the_shape_changes_where_the_bound_passes_the_limit():
    """256 * 2^10 * 2^13 is 2^31."""
    methods = [plan(describe(256, 2**16, a=2**10, b=b)).method for b in (2**13 - 1, 2**13)]
    assert methods == ["1 S", "1 W"]
    assert [plan(describe(256, q, b=1)).method for q in (65535, 65536, 65537)] == ["1 S"] * 2 + [
        "1 W"
    ]
    assert plan(describe(256, 2**16, a=2**15 + 1, b=1)).method == "1 W"
    assert plan(describe(2048, 2**30, b=2**23 - 1)).method == "27 W"
    with pytest.raises(UnsupportedRing, match="may reach 9,223,372,036,854,775,808"):
        plan(describe(2048, 2**30, b=2**23))


def test_the_kernels_bounds_hold_for_any_q():
    rng = random.Random(0)
    for shape in SHAPES:
        most = 16 if shape.lane_bits == 16 else 30
        near_powers = (2**bits + step for bits in range(1, most) for step in (0, 1))
        for q in (*near_powers, *(rng.randint(2, 2**most) for _ in range(20)), 2**most):
            least = 2**31 - q - 1 if most == 16 else 2**54
            assert KernelPlan(shape, q).reduction.bound >= least


@pytest.mark.parametrize("modulus", Modulus)
@pytest.mark.parametrize("q", [2, 12289, 2**30])
def test_the_schoolbook_oracle_against_sympy(modulus, q):
    rng, x, n = random.Random(q), sympy.Symbol("x"), 21
    a, b = ([rng.choice((q - 1, rng.randrange(1 - q, q))) for _ in range(n)] for _ in "ab")
    product = sympy.Poly(a[::-1], x) * sympy.Poly(b[::-1], x)
    rest = product.rem(sympy.Poly(sympy.sympify(modulus.replace("n", str(n))), x))
    assert schoolbook(Ring(n, q, modulus), a, b) == [rest.nth(i) % q for i in range(n)]

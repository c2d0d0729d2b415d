import dataclasses

import pytest

from kplus.api.calls import LEVELS
from kplus.bench import otbn, suite
from kplus.bench.figure import Figure
from kplus.bench.mldsa import budgets, rows
from kplus.gen import registry


def test_every_figure_is_within_its_budget(figures):
    assert set(suite.share(quick=True)) <= set(figures)
    assert list(suite.overruns(figures)) == []


def test_every_product_of_the_registry_is_measured():
    assert set(registry.names(registry.Family.PRODUCT)) <= {b.name for b in otbn.benchmarks()}


def test_an_overrun_a_loose_budget_and_a_lost_race_are_seen(kplus, figures, monkeypatch):
    benchmark = suite.benchmarks()["ntt"]
    monkeypatch.setitem(suite.benchmarks(), "ntt", dataclasses.replace(benchmark, budget=100))
    status, _, errors = kplus("bench", "--check", "ntt")
    assert status == 1
    assert "over its budget" in errors
    loose = dataclasses.replace(benchmark, budget=figures["ntt"].cycles * 104 // 100)
    monkeypatch.setitem(suite.benchmarks(), "ntt", loose)
    status, _, errors = kplus("bench", "--check", "ntt")
    assert status == 1
    assert "lower it" in errors
    assert list(
        suite.overruns({"system_polymul_t32": Figure(100), "system_matvec_6x5": Figure(3001)})
    )


@pytest.mark.parametrize("operation", ["keygen", "sign", "verify"])
@pytest.mark.parametrize("level", LEVELS)
def test_clang_may_take_8_percent_longer_than_gcc(level, operation):
    gcc = f"mldsa{level}_{operation}"

    def problems(cycles):
        amounts = {"RAM bytes": 0, "workspace bytes": 0, "flash bytes": 0}
        figures = {
            gcc: Figure(10_000, amounts=amounts),
            f"{gcc}_clang": Figure(cycles, amounts=amounts),
        }
        return list(suite.overruns(figures))

    assert problems(10_799) == []
    assert problems(10_810) == [
        f"{gcc}_clang: 10,810 cycles, 1.081 times those of {gcc}; it must be below 1.08"
    ]


@pytest.mark.parametrize(
    ("name", "unit"),
    [
        *((f"mldsa{level}_keygen", "flash bytes") for level in LEVELS),
        ("mldsa44_dice_clang_oz", "flash bytes"),
        ("mldsa44_dice_gcc_os", "stack bytes"),
    ],
)
def test_an_amount_may_reach_its_cap_or_stay_far_below_but_not_pass_it(figures, name, unit):
    cap = suite.benchmarks()[name].caps[unit]

    def problems(amount):
        amounts = {**figures[name].amounts, unit: amount}
        changed = {name: dataclasses.replace(figures[name], amounts=amounts)}
        return [x for x in (*suite.overruns(changed), *suite.loose_budgets(changed)) if unit in x]

    assert problems(cap) == problems(cap // 2) == []
    assert problems(cap + 1) == [f"{name}: {cap + 1:,} {unit}, over its cap of {cap:,}"]


def test_every_budget_of_ml_dsa_has_its_row():
    assert set(budgets.CYCLES) == {benchmark.name for benchmark in rows.benchmarks()}

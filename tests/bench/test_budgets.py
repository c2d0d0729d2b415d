import dataclasses

from kplus.bench import otbn, suite
from kplus.bench.figure import Figure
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
    assert list(suite.overruns({"system_polymul": Figure(100), "system_matvec_6x5": Figure(3001)}))

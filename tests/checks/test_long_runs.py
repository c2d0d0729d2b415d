import dataclasses
import re

import pytest

from kplus.bench import report, suite
from kplus.bench.figure import Figure
from kplus.checks import mutation, soak
from kplus.checks.kernel import find_kernel
from kplus.cli.support.checkout import checkout
from kplus.gen.errors import KplusError
from kplus.simulators.model import Model
from kplus.toolchain.images import build_template
from kplus.toolchain.tools import ROOT


@pytest.mark.full
def test_every_survivor_of_mutation_is_explained(kplus):
    status, out, _ = kplus("mutate")
    assert status == 0, out


def test_mutation_finds_a_planted_idle_instruction(monkeypatch):
    entry = (ROOT / "otbn/dilithium/run_polymul_ntt_truncated.s").read_text()
    image = build_template(
        "idle", entry.replace(".section .text.start\n", ".section .text.start\nbn.mov w9, w8\n")
    )
    for module in ("mutation", "products"):
        monkeypatch.setattr(f"kplus.bench.{module}.build_image", lambda _: image)
    mutator = mutation.Mutator("idle", [find_kernel("polymul_ntt_truncated")])
    assert list(filter(mutator.survives, mutation.executed(image)[:40])) == [0]
    assert mutation.explanation(image, 0) is None


def test_a_seeded_share_of_the_soak(kplus):
    status, out, _ = kplus("soak", "--products", 500, "--signatures", 20, "--seed", 7)
    assert status == 0
    counts = re.findall(r"(\d+) (products|round trips)", out)
    assert len(counts) == len(soak.subjects())
    assert all(int(count) >= (500 if kind == "products" else 20) for count, kind in counts)


def test_the_soak_names_a_failing_case_that_replays(monkeypatch):
    class Faulty(Model):
        def read(self, symbol, size, offset=0):
            data = super().read(symbol, size, offset)
            return data[::-1] if data[0] == 0x42 else data

    monkeypatch.setattr(soak, "Model", Faulty)
    with pytest.raises(KplusError, match=r"kplus soak --seed 3 --replay polymul_t32:\d+") as caught:
        soak.run_job(soak.Job(("polymul_t32",), 3, range(5000)))
    number = int(str(caught.value).rpartition(":")[2])
    with pytest.raises(KplusError, match=f":{number}$"):
        soak.run_job(soak.Job(("polymul_t32",), 3, range(number, number + 1)))


def test_the_benchmarks_check_sees_an_overrun_and_a_stale_table(kplus, monkeypatch):
    figure = suite.BENCHMARKS["ntt"].measure()
    assert not [*suite.overruns({"ntt": figure}), *report.stale({"ntt": figure}, checkout())]
    assert list(
        report.stale({"ntt": dataclasses.replace(figure, cycles=figure.cycles - 1)}, checkout())
    )
    monkeypatch.setitem(
        suite.BENCHMARKS, "ntt", dataclasses.replace(suite.BENCHMARKS["ntt"], budget=100)
    )
    status, _, errors = kplus("bench", "--check", "ntt")
    assert status == 1
    assert "over its budget" in errors
    loose = dataclasses.replace(suite.BENCHMARKS["ntt"], budget=figure.cycles * 104 // 100)
    monkeypatch.setitem(suite.BENCHMARKS, "ntt", loose)
    status, _, errors = kplus("bench", "--check", "ntt")
    assert status == 1
    assert "lower it" in errors
    assert list(suite.overruns({"system_polymul": Figure(100), "system_matvec_6x5": Figure(3001)}))

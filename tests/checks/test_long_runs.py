import re

import pytest

from kplus.checks import mutation, soak
from kplus.checks.kernels import find_kernel
from kplus.gen.errors import KplusError
from kplus.simulators.model import Model
from kplus.toolchain.images import read_image, write_image
from kplus.toolchain.tools import ROOT


@pytest.mark.full
def test_every_survivor_of_mutation_is_explained(kplus):
    status, out, _ = kplus("mutate")
    assert status == 0, out


def test_mutation_finds_a_planted_idle_instruction(monkeypatch, tmp_path):
    entry = (ROOT / "otbn/dilithium/run_polymul_ntt_truncated.s").read_text()
    name = "polymul_ntt_truncated"
    (tmp_path / "idle.s").write_text(
        entry.replace(".section .text.start\n", ".section .text.start\nbn.mov w9, w8\n")
    )
    write_image(tmp_path / "idle.elf", tmp_path / "idle.s", name)
    image = read_image(tmp_path / "idle.elf")
    for module in ("checks.mutation", "api.protocol"):
        monkeypatch.setattr(f"kplus.{module}.build_image", lambda _: image)
    mutator = mutation.Mutator("idle", [find_kernel(name)])
    assert list(filter(mutator.survives, mutation.executed(image)[:40])) == [0]
    assert mutation.explanation(image, 0) is None


def test_a_seeded_share_of_the_soak(kplus):
    status, out, _ = kplus(
        "soak", "--products", 500, "--signatures", 20, "--exchanges", 20, "--seed", 7
    )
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

"""RND, URND and the sideloaded keys, which only otbnsim has."""

import pytest

from kplus.gen.errors import KplusError
from kplus.simulators.adapters.wheel_random import _xoshiro
from kplus.simulators.machine import Start
from kplus.simulators.model import Model
from kplus.simulators.otbnsim import Otbnsim
from kplus.toolchain.artefacts import build_template

PREFETCH = "csrrw x0, RND_PREFETCH, x0"
READS = "bn.wsrr w0, RND; bn.wsrr w1, RND; bn.wsrr w2, URND; bn.wsrr w3, URND"
CSR_READS = "csrrs x2, RND, x0; csrrw x3, RND, x0; csrrs x4, URND, x0; csrrw x5, URND, x0"
# The cycles of each instruction on the otbnsim of Earl Grey 1.0.0.
TIMED = {
    READS: [3, 2, 1, 1],
    CSR_READS: [3, 2, 1, 1],
    f"{PREFETCH}; bn.wsrr w0, RND; nop; bn.wsrr w1, RND": [1, 2, 1, 1],
    f"{PREFETCH}; nop; csrrs x2, RND, x0; csrrs x3, RND_PREFETCH, x0": [1, 1, 1, 1],
    "csrrw x0, RND, x0; csrrs x0, RND_PREFETCH, x0; bn.wsrw RND, w0; bn.wsrr w0, RND": [1, 1, 1, 3],
    "loopi 40, 1; nop; bn.wsrr w0, URND; bn.wsrr w1, KEY_S0_L; bn.wsrr w2, KEY_S1_H": [1] * 44,
}


def run(text, machine=None):
    machine = machine or Otbnsim(start=Start(zeroed=True))
    machine.hold(build_template("probe", f"{text}; ecall".replace("; ", "\n")))
    return machine.run()


def test_the_generator_gives_its_authors_sequence():
    outputs = _xoshiro(1, 2, 3, 4)
    assert [next(outputs) for _ in range(4)] == [
        41943041,
        58720359,
        3588806011781223,
        3591011842654386,
    ]


@pytest.mark.parametrize(
    ("text", "names"), [(READS, ["w0", "w1", "w2", "w3"]), (CSR_READS, ["x2", "x3", "x4", "x5"])]
)
def test_every_read_is_fresh_and_follows_from_the_seed(text, names):
    runs = [run(text, Otbnsim(seed, Start(zeroed=True))) for seed in (0, 0, 1)]
    first, again, other = ([each.registers[name] for name in names] for each in runs)
    assert first == again
    assert len({0, *first, *other}) == 9


@pytest.mark.parametrize("text", TIMED)
def test_a_read_of_rnd_waits_for_its_word(text):
    assert list(run(text).costs) == [*TIMED[text], 1]


@pytest.mark.parametrize("patterned", [False, True])
@pytest.mark.parametrize("text", [*TIMED, f"{READS}; {CSR_READS}; nop; {PREFETCH}; {READS}"])
def test_the_checkout_and_the_wheel_agree(opentitan, monkeypatch, text, patterned):
    start = Start(zeroed=True, keeps_changes=True, patterned_rnd=patterned)
    theirs = run(text, Otbnsim(start=start))
    monkeypatch.delenv("KPLUS_OPENTITAN")
    assert run(text, Otbnsim(start=start)) == theirs


def test_the_pattern_changes_in_every_cycle():
    text = "bn.wsrr w0, RND; bn.wsrr w1, RND; nop; nop; bn.wsrr w2, RND"
    registers = run(text, Otbnsim(start=Start(patterned_rnd=True))).registers
    assert [registers[f"w{i}"] % 16 for i in range(3)] == [0x9, 0x9, 0xB]


def test_the_native_model_refuses_randomness():
    with pytest.raises(KplusError, match="no RND or URND"):
        run(READS, Model())

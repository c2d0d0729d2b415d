import subprocess
from pathlib import Path

import pytest

from kplus.api.calls import KEM_LEVELS, LEVELS, Kem, Message, Scheme
from kplus.simulators.artefacts import link_with_devices


def mldsa_inputs(native):
    for i, level in enumerate(LEVELS):
        scheme = Scheme(native, level, "ibex")
        public, private = scheme.keygen(bytes(32))
        yield bytes([2 * i]) + public + scheme.sign(private, Message(b""))
        yield from (bytes([2 * i + first]) + private for first in (1, 7))


def mlkem_inputs(native):
    for i, level in enumerate(KEM_LEVELS):
        kem = Kem(native, level, "ibex")
        public, private = kem.keygen(bytes(64))
        ciphertext, _ = kem.encaps(public, bytes(32))
        yield bytes([2 * i]) + public
        yield from (bytes([2 * i + first]) + private + ciphertext for first in (1, 7))


@pytest.fixture
def fuzz(native, tmp_path):
    def run(scheme, runs, replace=None):
        corpus = tmp_path / "corpus"
        corpus.mkdir()
        inputs = {"mldsa": mldsa_inputs, "mlkem": mlkem_inputs}[scheme]
        for number, data in enumerate(inputs(native)):
            (corpus / str(number)).write_bytes(data)
        main = Path(__file__).with_name(f"fuzz_{scheme}.cc")
        fuzzer = link_with_devices("fuzzer", replace=replace, main=main)
        command = [fuzzer, "-seed=1", f"-runs={runs}", "-max_len=8000", corpus]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


@pytest.mark.parametrize("runs", [1500, pytest.param(30_000, marks=pytest.mark.full)])
@pytest.mark.parametrize("scheme", ["mldsa", "mlkem"])
def test_the_decoders_survive(fuzz, scheme, runs):
    done = fuzz(scheme, runs)
    assert done.returncode == 0, done.stderr
    assert f"Done {runs} runs" in done.stderr


@pytest.mark.parametrize(("scheme", "name"), [("mldsa", "signature"), ("mlkem", "ciphertext")])
def test_the_fuzzer_finds_a_planted_overrun(fuzz, planted, scheme, name):
    plant = planted(f"{scheme}/calls.c", f"{name}_length != ", f"{name}_length > ")
    done = fuzz(scheme, 1500, plant)
    assert "Sanitizer" in done.stderr
    assert done.returncode != 0

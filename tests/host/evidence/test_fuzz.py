import subprocess
from pathlib import Path

import pytest

from kplus.api.calls import LEVELS, Message, Scheme
from kplus.simulators.artefacts import link_with_devices


@pytest.fixture
def fuzz(native, tmp_path):
    corpus = tmp_path / "corpus"
    corpus.mkdir()
    for i, level in enumerate(LEVELS):
        scheme = Scheme(native, level, "ibex")
        public, private = scheme.keygen(bytes(32))
        (corpus / f"verify{level}").write_bytes(
            bytes([2 * i]) + public + scheme.sign(private, Message(b""))
        )
        (corpus / f"sign{level}").write_bytes(bytes([2 * i + 1]) + private)
        (corpus / f"hedged{level}").write_bytes(bytes([2 * i + 7]) + private)

    def run(runs, replace=None):
        fuzzer = link_with_devices(
            "fuzzer", replace=replace, main=Path(__file__).with_name("fuzz.cc")
        )
        command = [fuzzer, "-seed=1", f"-runs={runs}", "-max_len=8000", corpus]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


@pytest.mark.parametrize("runs", [1500, pytest.param(30_000, marks=pytest.mark.full)])
def test_the_decoders_survive(fuzz, runs):
    done = fuzz(runs)
    assert done.returncode == 0, done.stderr
    assert f"Done {runs} runs" in done.stderr


def test_the_fuzzer_finds_a_planted_overrun(fuzz, planted):
    done = fuzz(1500, planted("mldsa/calls.c", "signature_length != ", "signature_length > "))
    assert "Sanitizer" in done.stderr
    assert done.returncode != 0

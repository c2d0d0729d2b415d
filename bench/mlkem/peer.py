"""mlkem-native's portable C, measured as kplus is, and held to the same keys and ciphertexts."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from kplus.api.calls import KEM_LEVELS
from kplus.api.schoolbook import confirm
from kplus.bench.figure import Benchmark, Figure
from kplus.bench.mlkem.measure import Case, Used, measure
from kplus.bench.mlkem.rows import OPERATIONS
from kplus.bench.peers import peer_figure, peer_firmware
from kplus.simulators.target import EarlGrey

_NAME = "mlkem-native"


def _firmware(level: int) -> Path:
    return peer_firmware(
        "aws-lc/crypto/fipsmodule/ml_kem/mlkem",
        "mlkem_native_calls.c",
        [f"-DMLK_CONFIG_PARAMETER_SET={level}"],
        keep=[f"peer_{name}" for name in OPERATIONS],
    )


def _call(name: str, ibex: EarlGrey, case: Case) -> Used:
    """Each of the peer's calls takes its outputs, and then its inputs."""
    expected, inputs = {
        "keygen": ((case.public, case.private), (case.seed,)),
        "encaps": ((case.ciphertext, case.secret), (case.public, case.random)),
        "decaps": ((case.secret,), (case.ciphertext, case.private)),
    }[name]
    outputs = [ibex.allocate(len(value)) for value in expected]
    status = ibex.call(f"peer_{name}", *outputs, *inputs)
    confirm(status == 0 and tuple(map(ibex.read, outputs)) == expected, f"{_NAME}'s {name}")
    return Used(ibex["stack_bytes"], 0)


def _measure(level: int, name: str) -> Figure:
    return peer_figure(measure(level, partial(_firmware, level), partial(_call, name)))


def benchmarks() -> Iterator[Benchmark]:
    for level in KEM_LEVELS:
        for name in OPERATIONS:
            yield Benchmark(
                f"mlkem{level}_{name}_peer", _NAME, partial(_measure, level, name), None
            )

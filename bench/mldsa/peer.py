"""mldsa-native's portable C, measured as kplus is, and held to the same keys and signatures."""

import functools
from collections.abc import Iterator
from pathlib import Path

from kplus.api.calls import LEVELS
from kplus.api.schoolbook import confirm
from kplus.bench.figure import Benchmark, Figure
from kplus.bench.mldsa.cases import MESSAGES, ONE_MESSAGE, RANDOM, SEED, Case
from kplus.bench.mldsa.measure import measure
from kplus.bench.mldsa.operations import Operation
from kplus.bench.peers import peer_figure, peer_firmware
from kplus.simulators.target import EarlGrey

_NAME = "mldsa-native"


def _firmware(level: int) -> Path:
    return peer_firmware(
        "aws-lc/crypto/fipsmodule/ml_dsa/mldsa",
        "mldsa_native_calls.c",
        [f"-DMLD_CONFIG_PARAMETER_SET={level}"],
        keep=["peer_keygen", "peer_sign", "peer_verify"],
    )


def _keygen(ibex: EarlGrey, case: Case) -> int:
    public, private = ibex.allocate(len(case.public)), ibex.allocate(len(case.private))
    status = ibex.call("peer_keygen", public, private, SEED)
    keys = ibex.read(public), ibex.read(private)
    confirm(status == 0 and keys == (case.public, case.private), f"{_NAME}'s key generation")
    return 0


def _sign(ibex: EarlGrey, case: Case) -> int:
    ibex.free()
    out = ibex.allocate(len(case.signature))
    status = ibex.call("peer_sign", out, case.private, RANDOM, case.message, len(case.message))
    confirm(status == 0 and ibex.read(out) == case.signature, f"{_NAME}'s signing")
    return 0


def _verify(ibex: EarlGrey, case: Case) -> int:
    status = ibex.call("peer_verify", case.public, case.signature, case.message, len(case.message))
    confirm(status == 0, f"{_NAME}'s verification")
    return 0


def _measure(level: int, operation: Operation, messages: tuple[bytes, ...]) -> Figure:
    return peer_figure(measure(level, functools.partial(_firmware, level), operation, messages))


def benchmarks() -> Iterator[Benchmark]:
    for level in LEVELS:
        for name, operation, messages in (
            ("keygen", _keygen, ONE_MESSAGE),
            ("sign", _sign, MESSAGES),
            ("verify", _verify, ONE_MESSAGE),
        ):
            run = functools.partial(_measure, level, operation, messages)
            yield Benchmark(f"mldsa{level}_{name}_peer", _NAME, run, None, quick=name != "sign")

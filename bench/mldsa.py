"""Benchmarks of ML-DSA on the system simulation, from a cold OTBN."""

import collections
import functools
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from kplus.bench import reference
from kplus.bench.figure import Benchmark, Figure
from kplus.bench.kernel import confirm
from kplus.toolchain.api import LEVELS, Message, Mldsa, size
from kplus.toolchain.compiler import build_ibex
from kplus.toolchain.program import read_program
from kplus.toolchain.target import EarlGrey
from kplus.toolchain.tools import ROOT

OPERATIONS = ("keygen", "sign", "verify")
EXPECTED_ATTEMPTS = {44: 4.25, 65: 5.1, 87: 3.85}  # FIPS 204, Table 1.
MESSAGES = 16
TINY_CALLS = [
    f"mldsa44_tiny_{name}"
    for name in (
        "pub_from_seed",
        "sign",
        "sign_mu",
        "sign_deterministic",
        "sign_mu_deterministic",
        "verify",
        "verify_mu",
    )
]
_SEED = hashlib.sha256(b"kplus benchmark").digest()
_BUDGETS = {
    44: (335_000, 1_330_000, 390_000),
    65: (535_000, 2_330_000, 590_000),
    87: (845_000, 2_620_000, 895_000),
}
_RAM = {44: 32 * 1024, 65: 56 * 1024, 87: 88 * 1024}
_TINY_BUDGETS = (490_000, 3_250_000, 585_000)
# Where the cycles go, by the first pattern that matches a function's name.
_PARTS = {
    "waiting for OTBN": "otbn_wait",
    "OTBN transfers": "otbn",
    "transforms and products on Ibex": "finish|lazy_ntt|times_challenge|prepare|sparse",
    "pointwise": "dot|multiply_matrix",
    "sampling": "sample|unpack_mask",
    "packing": "pack|copy",
    "rounding, norms, the rest": "",
}


def _parts(ibex: EarlGrey, backend: str) -> collections.Counter[str]:
    parts = collections.Counter(dict.fromkeys(["SHAKE", *_PARTS], 0))
    for function, cycles in ibex.profile().items():
        part = next(part for part, pattern in _PARTS.items() if re.search(pattern, function))
        if "shake" in function or function == "wait_for":
            part = "SHAKE"
        elif function in ("start", "finish", "load") and backend == "otbn":
            part = "OTBN transfers"
        parts[part] += cycles
    return parts


class _Tiny:
    """embedpqc's calls in the shape of Mldsa. Both keys are what they take."""

    def __init__(self, ibex: EarlGrey) -> None:
        self.ibex = ibex

    def _output(self, function: str, what: str, *inputs: bytes | int) -> bytes:
        self.ibex.free()
        out = self.ibex.allocate(size(44, what))
        self.ibex.call(f"mldsa44_tiny_{function}", out, *inputs)
        return self.ibex.read(out)

    def keygen(self, seed: bytes) -> tuple[bytes, bytes]:
        return self._output("pub_from_seed", "PUBLIC_KEY", seed), seed

    def sign(self, key: bytes, message: Message) -> bytes:
        return self._output("sign_deterministic", "SIGNATURE", key, message.data, len(message.data))

    def verify(self, key: bytes, message: Message, signature: bytes) -> bool:
        return bool(
            self.ibex.call("mldsa44_tiny_verify", key, signature, message.data, len(message.data))
        )


def tiny_firmware(boot_app: bool) -> Path:
    if boot_app:
        return build_ibex(keep=TINY_CALLS)
    defines = [f"-DKPLUS_BOOT_APP_{memory}_BYTES=0" for memory in ("IMEM", "DMEM")]
    return build_ibex([ROOT / "host/mldsa/tiny.c"], defines, TINY_CALLS)


def level_firmware(level: int, backend: str) -> Path:
    """Only what one level on one backend needs."""
    calls = [f"kplus_mldsa_{operation}" for operation in OPERATIONS]
    handle = ["kplus_otbn_open", "kplus_otbn_close"] if backend == "otbn" else []
    return build_ibex(keep=[*calls, *handle, f"kplus_mldsa{level}", f"kplus_mldsa_on_{backend}"])


def _measure(level: int, variant: str, operation: str, boot_app: bool = False) -> Figure:
    tiny, backend = variant == "tiny", "ibex" if variant == "ibex" else "otbn"
    firmware = tiny_firmware(boot_app) if tiny else level_firmware(level, backend)
    with EarlGrey(firmware) as ibex:
        scheme = _Tiny(ibex) if tiny else Mldsa(ibex, level, backend)
        if boot_app:
            ibex.load_boot_app()
        ibex["profiling"] = 1
        ibex["watched"] = ibex.word("kplus_sample_challenge")
        public, private = scheme.keygen(_SEED)
        confirm(public == reference.public_key(level, _SEED), "key generation")
        messages = [Message(bytes([i]) * 32) for i in range(MESSAGES if operation == "sign" else 1)]
        attempts, samples, stack = [], [], 0
        for message in messages:
            if operation != "keygen":
                ibex.profile()
                signature = scheme.sign(private, message)
                confirm(reference.verifies(level, public, message, signature), "signing")
            if operation == "verify":
                ibex.profile()
                confirm(scheme.verify(public, message, signature), "verification")
            attempts.append(ibex["visits"])
            samples.append(_parts(ibex, backend))
            stack = max(stack, ibex["stack_bytes"])

    workspace = 0 if tiny else size(level, "FAST_WORKSPACE")
    amounts = {
        "stack bytes": stack,
        "workspace bytes": workspace,
        "RAM bytes": stack + workspace,
        "flash bytes": read_program(firmware).flash_bytes,
    }
    steps = dict(samples[0])
    if operation == "sign":
        slopes, fixed = np.polyfit(attempts, [list(sample.values()) for sample in samples], 1)
        fitted = fixed + slopes * EXPECTED_ATTEMPTS[level]
        steps = {part: round(cycles) for part, cycles in zip(steps, fitted, strict=True)}
        amounts |= {"fixed cycles": round(sum(fixed)), "cycles an attempt": round(sum(slopes))}
    return Figure(
        sum(steps.values()), {part: cycles for part, cycles in steps.items() if cycles}, amounts
    )


def _benchmarks() -> Iterator[Benchmark]:
    for level in LEVELS:
        for operation, budget in zip(OPERATIONS, _BUDGETS[level], strict=True):
            name, limits = f"mldsa{level}_{operation}", {"RAM bytes": _RAM[level]}
            quick = (level == 44 and operation != "sign") or operation == "keygen"
            measure = functools.partial(_measure, level, operation=operation)
            rival = (f"{name}_ibex", 1.3 if operation == "sign" else 1)
            yield Benchmark(
                name, "on OTBN", functools.partial(measure, "otbn"), budget, limits, quick, rival
            )
            # Within a tenth of the fastest that is known for Ibex alone.
            tuned = reference.PEERS["mldsa-native, tuned"][name] * 11 // 10
            yield Benchmark(
                f"{name}_ibex", "on Ibex", functools.partial(measure, "ibex"), tuned, limits, quick
            )
    for operation, budget in zip(OPERATIONS, _TINY_BUDGETS, strict=True):
        measure = functools.partial(_measure, 44, "tiny", operation)
        limits = {"RAM bytes": 13_500, "flash bytes": 21_000}
        yield Benchmark(
            f"mldsa44_tiny_{operation}", "drop-in", measure, budget, limits, operation != "sign"
        )
    measure = functools.partial(_measure, 44, "tiny", "keygen", boot_app=True)
    limits = {"RAM bytes": 32 * 1024, "flash bytes": 21_000}
    yield Benchmark(
        "mldsa44_tiny_keygen_boot_app", "drop-in, keeping the boot app", measure, None, limits
    )


BENCHMARKS = tuple(_benchmarks())

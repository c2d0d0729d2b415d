"""Benchmarks of ML-DSA on the system simulation, from a cold OTBN."""

import collections
import functools
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from kplus.api.calls import LEVELS, Message, Scheme, size
from kplus.api.schoolbook import confirm
from kplus.bench.figure import Benchmark, Figure
from kplus.checks import reference
from kplus.simulators.target import EarlGrey
from kplus.toolchain.artefacts import HOST, ibex_objects, link_ibex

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
NO_BOOT_APP = [f"-DKPLUS_BOOT_APP_{memory}_BYTES=0" for memory in ("IMEM", "DMEM")]
_SEED = hashlib.sha256(b"kplus benchmark").digest()
_RANDOM = hashlib.sha256(b"kplus benchmark randomness").digest()
_FIXED_MESSAGE = 7  # The one of the MESSAGES that CI signs. It takes several attempts.
# In cycles: on OTBN, and on Ibex.
_BUDGETS = {
    "mldsa44_keygen": (271_000, 358_000),
    "mldsa44_sign": (801_000, 1_630_000),
    "mldsa44_verify": (266_000, 419_000),
    "mldsa65_keygen": (458_000, 583_000),
    "mldsa65_sign": (1_340_000, 2_930_000),
    "mldsa65_verify": (418_000, 662_000),
    "mldsa87_keygen": (682_000, 856_000),
    "mldsa87_sign": (1_630_000, 3_060_000),
    "mldsa87_verify": (660_000, 1_010_000),
}
_CHECK_KEY_BUDGETS = {44: 272_000, 65: 434_000, 87: 684_000}
_RAM = {44: 31 * 1024, 65: 55 * 1024, 87: 82 * 1024}
_TINY_BUDGETS = {"keygen": 267_000, "sign": 1_530_000, "verify": 301_000}
# Where the cycles go, by the first pattern that matches a function's name.
_PARTS = {
    "SHAKE": "kmac|wait_for|end_input",
    "waiting for OTBN": "otbn_wait",
    "OTBN transfers": "otbn|undisturbed|make_resident|^load$|challenge_(launch|collect)",
    "transforms and products on Ibex": "^ibex_backend_|lazy_ntt|times_challenge|sparse",
    "pointwise": "dot|multiply_matrix",
    "sampling": "sample|unpack_mask",
    "packing": "pack|copy",
    "rounding, norms, the rest": "",
}


def _parts(ibex: EarlGrey) -> collections.Counter[str]:
    parts = collections.Counter(dict.fromkeys(_PARTS, 0))
    for function, cycles in ibex.profile().items():
        part = next(part for part, pattern in _PARTS.items() if re.search(pattern, function))
        parts[part] += cycles
    return parts


class _Tiny:
    """embedpqc's calls in the shape of Scheme. Both keys are what they take."""

    def __init__(self, ibex: EarlGrey) -> None:
        self.ibex = ibex

    def _output(self, function: str, what: str, *inputs: bytes | int) -> bytes:
        self.ibex.free()
        out = self.ibex.allocate(size(44, what))
        self.ibex.call(f"mldsa44_tiny_{function}", out, *inputs)
        return self.ibex.read(out)

    def keygen(self, seed: bytes) -> tuple[bytes, bytes]:
        return self._output("pub_from_seed", "PUBLIC_KEY", seed), seed

    def sign(self, key: bytes, message: Message, random: bytes) -> bytes:
        return self._output("sign", "SIGNATURE", key, random, message.data, len(message.data))

    def verify(self, key: bytes, message: Message, signature: bytes) -> bool:
        return bool(
            self.ibex.call("mldsa44_tiny_verify", key, signature, message.data, len(message.data))
        )


def tiny_firmware(boot_app: bool) -> Path:
    if boot_app:
        return link_ibex(ibex_objects(), TINY_CALLS)
    tiny = {"mldsa/tiny.c": HOST / "mldsa/tiny.c"}
    return link_ibex(ibex_objects(replace=tiny, defines=NO_BOOT_APP), TINY_CALLS)


def level_firmware(level: int, backend: str) -> Path:
    """Only what one level on one backend needs."""
    calls = [f"kplus_mldsa_{operation}" for operation in (*OPERATIONS, "check_key")]
    handle = ["kplus_otbn_open", "kplus_otbn_close"] if backend == "otbn" else []
    keep = [*calls, *handle, f"kplus_mldsa{level}", f"kplus_mldsa_on_{backend}"]
    return link_ibex(ibex_objects(), keep)


def _measure(level: int, variant: str, operation: str, boot_app: bool = False) -> Figure:
    tiny, backend = variant == "tiny", "ibex" if variant == "ibex" else "otbn"
    firmware = tiny_firmware(boot_app) if tiny else level_firmware(level, backend)
    with EarlGrey(firmware) as ibex:
        scheme = _Tiny(ibex) if tiny else Scheme(ibex, level, backend)
        if boot_app:
            ibex.load_boot_app()
        ibex["profiling"] = 1
        ibex["watched"] = ibex.word("kplus_sample_challenge")
        public, private = scheme.keygen(_SEED)
        confirm(public == reference.public_key(level, _SEED), "key generation")
        numbers = range(MESSAGES) if operation == "sign" else [_FIXED_MESSAGE]
        attempts, samples, stack = [], [], 0
        for message in (Message(bytes([number]) * 32) for number in numbers):
            if operation == "check_key":
                ibex.profile()
                Scheme(ibex, level, backend).check_key(private)
            elif operation != "keygen":
                ibex.profile()
                signature = scheme.sign(private, message, _RANDOM)
                confirm(reference.verifies(level, public, message, signature), "signing")
            if operation == "verify":
                ibex.profile()
                confirm(scheme.verify(public, message, signature), "verification")
            attempts.append(ibex["visits"])
            samples.append(_parts(ibex))
            stack = max(stack, ibex["stack_bytes"])

    workspace = 0 if tiny else size(level, "FAST_WORKSPACE")
    amounts = {
        "stack bytes": stack,
        "workspace bytes": workspace,
        "RAM bytes": stack + workspace,
        "flash bytes": ibex.program.flash_bytes,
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


def _level_benchmarks(level: int) -> Iterator[Benchmark]:
    limits = {"RAM bytes": _RAM[level]}
    on_otbn, on_ibex = (functools.partial(_measure, level, variant) for variant in ("otbn", "ibex"))
    for operation in OPERATIONS:
        name = f"mldsa{level}_{operation}"
        budget, ibex_budget = _BUDGETS[name]
        quick = (level == 44 and operation != "sign") or operation == "keygen"
        rival = (f"{name}_ibex", 1.3 if operation == "sign" else 1)
        yield Benchmark(
            name, "on OTBN", functools.partial(on_otbn, operation), budget, limits, quick, rival
        )
        yield Benchmark(
            f"{name}_ibex",
            "on Ibex",
            functools.partial(on_ibex, operation),
            ibex_budget,
            limits,
            quick,
        )
    measure = functools.partial(on_otbn, "check_key")
    yield Benchmark(
        f"mldsa{level}_check_key",
        "on OTBN",
        measure,
        _CHECK_KEY_BUDGETS[level],
        limits,
        level == 44,
    )
    if level == 44:
        measure = functools.partial(on_otbn, "sign_fixed")
        yield Benchmark(
            "mldsa44_sign_fixed", "one fixed signature, on OTBN", measure, 784_000, limits
        )


def _tiny_benchmarks() -> Iterator[Benchmark]:
    for operation, budget in _TINY_BUDGETS.items():
        measure = functools.partial(_measure, 44, "tiny", operation)
        limits = {"RAM bytes": 13_500, "flash bytes": 20_800}
        yield Benchmark(
            f"mldsa44_tiny_{operation}", "drop-in", measure, budget, limits, operation != "sign"
        )
    measure = functools.partial(_measure, 44, "tiny", "keygen", boot_app=True)
    limits = {"RAM bytes": 18_000, "flash bytes": 20_800}
    yield Benchmark(
        "mldsa44_tiny_keygen_boot_app", "drop-in, keeping the boot app", measure, 291_000, limits
    )


def benchmarks() -> Iterator[Benchmark]:
    for level in LEVELS:
        yield from _level_benchmarks(level)
    yield from _tiny_benchmarks()

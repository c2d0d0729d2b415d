"""The keys and ciphertexts that are measured, and from an operation on them to its figure."""

import collections
import functools
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from kplus.bench.figure import Figure
from kplus.bench.parts import cycles_by_part, memory_amounts
from kplus.checks import reference_kem
from kplus.simulators.target import EarlGrey

SLOWEST = "cycles of the slowest case"
_CASES = 4  # The cycles depend on the matrix alone, and differ by about 1%.
_PARTS = {
    "hashing": "kmac|wait_for|kem_(hash|prf)",
    "sampling": "sample|kem_line",
    "waiting for OTBN": "otbn_(wait|status)",
    "OTBN transfers": "kplus_otbn|send|receive",
    "arithmetic on Ibex": "ntt|dot|factors|binomial|code_key|compress|recover",
    "checks, wipes, the rest": "",
}


class Case(NamedTuple):
    """Its inputs are arbitrary, and its results are kyber-py's."""

    level: int
    seed: bytes
    random: bytes
    public: bytes
    private: bytes
    ciphertext: bytes
    secret: bytes


class Used(NamedTuple):
    """The bytes of SRAM that an operation took."""

    stack: int
    workspace: int


# It checks its result. Every call that it makes is counted.
Operation = Callable[[EarlGrey, Case], Used]


@functools.cache
def case(level: int, number: int) -> Case:
    inputs = hashlib.shake_256(f"kplus benchmark {number}".encode()).digest(96)
    seed, random = inputs[:64], inputs[64:]
    public, private = reference_kem.keygen(level, seed)
    return Case(level, seed, random, public, private, *reference_kem.encaps(level, public, random))


def measure(level: int, firmware: Callable[[], Path], operation: Operation) -> Figure:
    """The mean of the cases. Each has a simulation of its own, so Ibex's cache starts empty."""
    total: collections.Counter[str] = collections.Counter()
    slowest, program = 0, firmware()
    for number in range(_CASES):
        with EarlGrey(program) as ibex:
            ibex["profiling"] = 1
            used = operation(ibex, case(level, number))
            parts = cycles_by_part(ibex, _PARTS)
            amounts = memory_amounts(ibex, *used)
        total += parts
        slowest = max(slowest, parts.total())
    steps = {part: round(cycles / _CASES) for part, cycles in total.items()}
    return Figure(sum(steps.values()), steps, {**amounts, SLOWEST: slowest})

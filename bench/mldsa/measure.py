"""From an operation on some firmware to its figure."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from kplus.bench.figure import Figure
from kplus.bench.mldsa.attempts import EXPECTED_ATTEMPTS
from kplus.bench.mldsa.cases import cases
from kplus.bench.mldsa.operations import Operation
from kplus.bench.parts import cycles_by_part, memory_amounts
from kplus.simulators.target import EarlGrey

# Where the cycles go, by the first pattern that matches a function's name.
_PARTS = {
    "SHAKE": "kmac|wait_for",
    "waiting for OTBN": "otbn_(wait|status)",
    "OTBN transfers": "otbn|undisturbed|make_resident|claim|^(load|send|start|collect|run)$",
    "transforms and products on Ibex": "^ibex_|step_(challenge|respond|hint)",
    "pointwise": "dot|pointwise|multiply_row",
    "sampling": "sample|take_blocks|unpack_mask",
    "packing": "pack|copy",
    "rounding, norms, the rest": "",
}


def measure(
    level: int, firmware: Callable[[], Path], operation: Operation, messages: tuple[bytes, ...]
) -> Figure:
    """With one message, that call's figure.

    With several, a line is fitted to the cycles against the attempts that each message takes to
    sign, and is read at the expected number of attempts.
    """
    samples, stack = [], 0
    with EarlGrey(firmware()) as ibex:
        ibex["profiling"] = 1
        for case in cases(level, messages):
            workspace = operation(ibex, case)
            samples.append(cycles_by_part(ibex, _PARTS))
            stack = max(stack, ibex["stack_bytes"])

    amounts = memory_amounts(ibex, stack, workspace)
    steps = dict(samples[0])
    if len(messages) > 1:
        attempts = [case.attempts for case in cases(level, messages)]
        slopes, fixed = np.polyfit(attempts, [list(sample.values()) for sample in samples], 1)
        fitted = fixed + slopes * EXPECTED_ATTEMPTS[level]
        steps = {part: round(cycles) for part, cycles in zip(steps, fitted, strict=True)}
        amounts |= {"fixed cycles": round(sum(fixed)), "cycles an attempt": round(sum(slopes))}
    return Figure(
        sum(steps.values()), {part: cycles for part, cycles in steps.items() if cycles}, amounts
    )

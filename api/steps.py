"""The steps that a product's cycles count toward, and the thesis's cycles for each.

The thesis is H. I. Turcuman, "Speeding-up Post-Quantum Cryptography on an RSA Co-Processor", TUM,
2023. It gives its total, and each step as a percentage of that.
"""

from collections.abc import Iterable

from kplus.simulators.machine import Run
from kplus.simulators.profile import cycles_by
from kplus.toolchain.images import Image

THESIS_CYCLES = 34_420
THESIS_LABEL = "thesis (rebuilt)"  # For its steps, wherever they stand beside measured ones.
_THESIS_PERCENT = {
    "snort": 8.1,
    "weights": 3.6,
    "forward": 19.6,
    "multiply": 28.2,
    "backward": 9.8,
    "unweight": 4.6,
    "sneeze": 26.1,
}
STEPS = ("setup", *_THESIS_PERCENT)


def thesis_steps() -> dict[str, int]:
    """Rebuilt from the percentages. The multiplication takes what the rounding loses."""
    steps = {step: round(THESIS_CYCLES * share / 100) for step, share in _THESIS_PERCENT.items()}
    steps["multiply"] += THESIS_CYCLES - sum(steps.values())
    return steps


def in_order(steps: Iterable[str]) -> list[str]:
    """All of STEPS, and then any others among these."""
    return list(dict.fromkeys([*STEPS, *steps]))


def cycles_by_step(image: Image, runs: Iterable[Run]) -> dict[str, int]:
    cycles = cycles_by(lambda instruction: instruction.step, image, runs)
    return {step: cycles[step] for step in in_order(cycles) if cycles[step]}

"""Where the cycles of traced runs go."""

import collections
from collections.abc import Callable, Iterable, Sequence

from kplus.simulators.machine import Run
from kplus.toolchain.images import Image
from kplus.toolchain.listing import Instruction


def cycles_by(
    key: Callable[[Instruction], str], image: Image, runs: Iterable[Run]
) -> collections.Counter[str]:
    """In the order in which each key is first reached."""
    by_pc: collections.Counter[int] = collections.Counter()
    for run in runs:
        for pc, cost in zip(run.pcs, run.costs, strict=True):
            by_pc[pc] += cost
    cycles: collections.Counter[str] = collections.Counter()
    for pc, cost in by_pc.items():
        cycles[key(image.instruction(pc // 4))] += cost
    return cycles


def profile(image: Image, runs: Sequence[Run]) -> dict[str, collections.Counter[str]]:
    """The cycles of each routine, of each source line, and of each kind of instruction."""
    keys: dict[str, Callable[[Instruction], str]] = {
        "routine": lambda instruction: instruction.routine,
        "line": lambda instruction: instruction.origin,
        "instruction": lambda instruction: instruction.text.split()[0],
    }
    return {name: cycles_by(key, image, runs) for name, key in keys.items()}

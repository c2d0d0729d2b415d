"""Where the cycles of traced runs go."""

import collections
from collections.abc import Callable, Iterable, Mapping

from kplus.simulators.machine import Run
from kplus.toolchain.images import Image
from kplus.toolchain.listing import Instruction


def _by_word(runs: Iterable[Run]) -> collections.Counter[int]:
    cycles: collections.Counter[int] = collections.Counter()
    for run in runs:
        for pc, cost in zip(run.pcs, run.costs, strict=True):
            cycles[pc // 4] += cost
    return cycles


def _grouped(
    key: Callable[[Instruction], str], image: Image, by_word: Mapping[int, int]
) -> collections.Counter[str]:
    cycles: collections.Counter[str] = collections.Counter()
    for word, cost in by_word.items():
        cycles[key(image.instruction(word))] += cost
    return cycles


def cycles_by(
    key: Callable[[Instruction], str], image: Image, runs: Iterable[Run]
) -> collections.Counter[str]:
    """In the order in which each key is first reached."""
    return _grouped(key, image, _by_word(runs))


def profile(image: Image, runs: Iterable[Run]) -> dict[str, collections.Counter[str]]:
    """The cycles of each routine, of each source line, and of each kind of instruction."""
    keys: dict[str, Callable[[Instruction], str]] = {
        "routine": lambda instruction: instruction.routine,
        "line": lambda instruction: instruction.origin,
        "instruction": lambda instruction: instruction.text.split()[0],
    }
    by_word = _by_word(runs)
    return {name: _grouped(key, image, by_word) for name, key in keys.items()}

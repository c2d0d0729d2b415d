"""Where the cycles of traced runs go."""

import collections
from collections.abc import Callable, Iterable

from kplus.simulators.machine import Run
from kplus.toolchain.images import Image
from kplus.toolchain.listing import Instruction


def cycles_by(
    key: Callable[[Instruction], str], image: Image, runs: Iterable[Run]
) -> collections.Counter[str]:
    cycles: collections.Counter[str] = collections.Counter()
    for run in runs:
        for pc, cost in zip(run.pcs, run.costs, strict=True):
            cycles[key(image.listing[pc // 4])] += cost
    return cycles

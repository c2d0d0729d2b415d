"""Benchmarks of the kernels: OTBN's cycles on otbnsim, with no host transfers."""

import collections
import functools
import random
from collections.abc import Callable, Iterable, Sequence

from kplus.bench.figure import Benchmark, Figure
from kplus.bench.published import THESIS_STEPS
from kplus.checks.kernel import all_kernels, find_kernel
from kplus.simulators.machine import Run
from kplus.simulators.otbnsim import Otbnsim
from kplus.toolchain.images import Image, build_image
from kplus.toolchain.listing import Instruction

STEPS = ("setup", *THESIS_STEPS)


def cycles_by(
    key: Callable[[Instruction], str], image: Image, runs: Iterable[Run]
) -> collections.Counter[str]:
    cycles: collections.Counter[str] = collections.Counter()
    for run in runs:
        for pc, cost in zip(run.pcs, run.costs, strict=True):
            cycles[key(image.listing[pc // 4])] += cost
    return cycles


def cycles_by_step(image: Image, runs: Iterable[Run]) -> dict[str, int]:
    cycles = cycles_by(lambda instruction: instruction.step, image, runs)
    return {step: cycles[step] for step in STEPS if cycles[step]}


def counted_runs(name: str) -> tuple[Sequence[Run], int]:
    """The runs behind a kernel's figure, on a checked random input, and the words that moved."""
    kernel, machine = find_kernel(name), Otbnsim()
    runs = kernel.check(machine, kernel.random_input(random.Random(0)), "the benchmark's input")
    return runs[kernel.counted or slice(None)], machine.words_moved


def _measure(name: str) -> Figure:
    kernel = find_kernel(name)
    image = build_image(kernel.image)
    runs, words = counted_runs(name)
    steps = {step: cycles // kernel.per for step, cycles in cycles_by_step(image, runs).items()}
    total = -(-sum(run.cycles for run in runs) // kernel.per)
    steps["setup"] += total - sum(steps.values())  # What the division left over.
    amounts = {"IMEM bytes": len(image.imem), "DMEM bytes": image.dmem_bytes}
    return Figure(total, steps, amounts if kernel.counted else {**amounts, "words moved": words})


BENCHMARKS = tuple(
    Benchmark(kernel.name, kernel.summary, functools.partial(_measure, kernel.name), kernel.budget)
    for kernel in sorted(all_kernels().values(), key=lambda kernel: kernel.image != kernel.name)
    if kernel.budget
)

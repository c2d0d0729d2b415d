"""An OTBN operation, described once for the tests, the benchmark and the evidence."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from kplus.api.schoolbook import confirm
from kplus.simulators.machine import Machine, Run

Input = TypeVar("Input")


@dataclass(frozen=True)
class Kernel(Generic[Input]):
    """Every input of one Kernel must give the same instruction and address trace."""

    name: str
    summary: str  # A few words for the benchmark's table.
    image: str
    # Loads the image, writes the input, runs, and returns what `oracle` must equal.
    run: Callable[[Machine, Input], object]
    oracle: Callable[[Input], object]
    random_input: Callable[[random.Random], Input]
    structured_input: Callable[[random.Random], Input]  # Few values, in regular places.
    # By name: the limits of the range, and what it takes to reach every carry. All run on the
    # native model; otbnsim takes the first ones, as many as it has time for.
    extremes: Callable[[], Mapping[str, Input]]
    counted: slice | None = None  # The runs that a benchmark counts, if not all of them.
    per: int = 1  # The figure is their cycles divided by this: polynomials a call, or terms.
    products: int = 1  # How many one input holds, for the soak.
    first_word: int = 0  # The IMEM words before this one are replaced, to call a routine alone.

    def check(self, machine: Machine, operands: Input, label: str) -> list[Run]:
        """Runs the kernel, compares its result with the oracle's, and returns the runs."""
        machine.runs, machine.words_moved = [], 0
        confirm(self.run(machine, operands) == self.oracle(operands), f"{self.name}, for {label},")
        return machine.runs

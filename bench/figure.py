"""A benchmark and what it measures."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

MOST_CLANG_OVER_GCC = 1.08  # For the cycles of a row that both compile.


@dataclass(frozen=True)
class Figure:
    cycles: int
    # Where the cycles go. They add up to `cycles`.
    steps: Mapping[str, int] = field(default_factory=dict)
    # Other measured amounts, named with their unit: "IMEM bytes", "stack bytes", "words moved".
    amounts: Mapping[str, int] = field(default_factory=dict)


Figures = Mapping[str, Figure]  # By the benchmark's name.


@dataclass(frozen=True)
class Benchmark:
    name: str
    summary: str
    measure: Callable[[], Figure]  # Deterministic. It checks the result, and raises if wrong.
    budget: int | None  # The most cycles allowed. A peer has none.
    limits: Mapping[str, int] = field(default_factory=dict)  # The most allowed of each amount.
    quick: bool = True  # In the share that CI runs.
    rival: tuple[str, float] | None = None  # A benchmark that must take this many times longer.
    # What the manual promises of each amount. Unlike a limit, a cap may be far above the figure.
    caps: Mapping[str, int] = field(default_factory=dict)

"""All the benchmarks: measuring them, and holding them to their budgets."""

import dataclasses
import functools
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from kplus.bench import mldsa, otbn, system
from kplus.bench.figure import Benchmark, Figure
from kplus.checks.parallel import in_parallel

SLACK = 0.03
Figures = Mapping[str, Figure]


@functools.cache
def benchmarks() -> dict[str, Benchmark]:
    return {b.name: b for group in (otbn, system, mldsa) for b in group.benchmarks()}


def _measure(name: str) -> Figure:
    return benchmarks()[name].measure()


def measure(names: Sequence[str]) -> Figures:
    return dict(zip(names, in_parallel(_measure, names, "bench"), strict=True))


def share(quick: bool) -> list[str]:
    """The benchmarks that CI runs, or all of them."""
    return [name for name, benchmark in benchmarks().items() if benchmark.quick or not quick]


def write_figures(out: Path, quick: bool) -> None:
    """The build step that measures."""
    figures = measure(share(quick))
    out.write_text(json.dumps({name: dataclasses.asdict(x) for name, x in figures.items()}))


def read_figures(path: Path) -> Figures:
    return {name: Figure(**fields) for name, fields in json.loads(path.read_text()).items()}


def _budgeted(figures: Figures) -> Iterator[tuple[str, int, int]]:
    """Each amount that has a budget: in words, as a number, and that budget."""
    for name, figure in figures.items():
        amounts = {"cycles": figure.cycles, **figure.amounts}
        for unit, most in {
            "cycles": benchmarks()[name].budget,
            **benchmarks()[name].limits,
        }.items():
            yield f"{name}: {amounts[unit]:,} {unit}", amounts[unit], most


def loose_budgets(figures: Figures) -> Iterator[str]:
    """A budget far above its figure would let a slowdown pass."""
    for text, amount, most in _budgeted(figures):
        if most > amount * (1 + SLACK):
            yield f"{text}, and its budget of {most:,} is over {SLACK:.0%} more; lower it"


def overruns(figures: Figures) -> Iterator[str]:
    """What passes a budget, a limit or a rival."""
    for text, amount, most in _budgeted(figures):
        if amount > most:
            yield f"{text}, over its budget of {most:,}"
    for name, figure in figures.items():
        benchmark = benchmarks()[name]
        if benchmark.rival and benchmark.rival[0] in figures:
            rival, factor = benchmark.rival
            if figure.cycles * factor >= figures[rival].cycles:
                yield f"{name}: {figure.cycles:,} cycles is not below {rival} / {factor:.3g}"

"""All the benchmarks: measuring them, and holding them to their budgets."""

from collections.abc import Iterator, Mapping, Sequence

from kplus.bench import mldsa, otbn, system
from kplus.bench.figure import Figure
from kplus.checks.parallel import in_parallel

BENCHMARKS = {b.name: b for b in (*otbn.BENCHMARKS, *system.BENCHMARKS, *mldsa.BENCHMARKS)}
SLACK = 0.03
Figures = Mapping[str, Figure]


def _measure(name: str) -> Figure:
    return BENCHMARKS[name].measure()


def measure(names: Sequence[str]) -> Figures:
    return dict(zip(names, in_parallel(_measure, names, "bench"), strict=True))


def _budgeted(figures: Figures) -> Iterator[tuple[str, int, int]]:
    """Each amount that has a budget: in words, as a number, and that budget."""
    for name, figure in figures.items():
        amounts = {"cycles": figure.cycles, **figure.amounts}
        for unit, most in {"cycles": BENCHMARKS[name].budget, **BENCHMARKS[name].limits}.items():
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
        benchmark = BENCHMARKS[name]
        if benchmark.rival and benchmark.rival[0] in figures:
            rival, factor = benchmark.rival
            if figure.cycles * factor >= figures[rival].cycles:
                yield f"{name}: {figure.cycles:,} cycles is not below {rival} / {factor:.3g}"

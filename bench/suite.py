"""All the benchmarks: measuring them, and holding them to their budgets."""

from collections.abc import Iterator, Mapping, Sequence

from kplus.bench import mldsa, otbn, system
from kplus.bench.figure import Figure
from kplus.bench.parallel import in_parallel

BENCHMARKS = {b.name: b for b in (*otbn.BENCHMARKS, *system.BENCHMARKS, *mldsa.BENCHMARKS)}
Figures = Mapping[str, Figure]


def _measure(name: str) -> Figure:
    return BENCHMARKS[name].measure()


def measure(names: Sequence[str]) -> Figures:
    return dict(zip(names, in_parallel(_measure, names, "bench"), strict=True))


def overruns(figures: Figures) -> Iterator[str]:
    """What passes a budget, a limit or a rival."""
    for name, figure in figures.items():
        benchmark = BENCHMARKS[name]
        amounts = {"cycles": figure.cycles, **figure.amounts}
        for unit, most in {"cycles": benchmark.budget, **benchmark.limits}.items():
            if most is not None and amounts[unit] > most:
                yield f"{name}: {amounts[unit]:,} {unit}, over its budget of {most:,}"
        if benchmark.rival and benchmark.rival[0] in figures:
            rival, factor = benchmark.rival
            if figure.cycles * factor >= figures[rival].cycles:
                yield f"{name}: {figure.cycles:,} cycles is not below {rival} / {factor:.3g}"

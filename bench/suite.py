"""All the benchmarks: measuring them, and holding them to their budgets."""

import dataclasses
import functools
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from kplus.bench import otbn, system
from kplus.bench.figure import Benchmark, Figure, Figures
from kplus.bench.mldsa import peer as mldsa_peer
from kplus.bench.mldsa import rows as mldsa
from kplus.bench.mlkem import peer as mlkem_peer
from kplus.bench.mlkem import rows as mlkem
from kplus.bench.rings import rows as rings
from kplus.checks.parallel import in_parallel

SLACK = 0.03


@functools.cache
def benchmarks() -> dict[str, Benchmark]:
    return {b.name: b for group in (otbn, system, mldsa, mlkem, rings) for b in group.benchmarks()}


@functools.cache
def peers() -> dict[str, Benchmark]:
    """Others' code, which must be downloaded. NAME_peer is the counterpart of our NAME."""
    return {b.name: b for group in (mldsa_peer, mlkem_peer) for b in group.benchmarks()}


def _find(name: str) -> Benchmark:
    return benchmarks().get(name) or peers()[name]


def _measure(name: str) -> Figure:
    return _find(name).measure()


def measure(names: Sequence[str]) -> Figures:
    return dict(zip(names, in_parallel(_measure, names, "bench"), strict=True))


def share(quick: bool, with_peers: bool = False) -> list[str]:
    """The quick benchmarks, or all. Peers come first, so that a failed download shows at once."""
    names = [*(peers() if with_peers else []), *benchmarks()]
    return [name for name in names if _find(name).quick or not quick]


def is_whole(figures: Figures) -> bool:
    """Whether every benchmark of ours has its figure."""
    return figures.keys() >= benchmarks().keys()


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
        for unit, most in {"cycles": _find(name).budget, **_find(name).limits}.items():
            if most is not None:
                yield f"{name}: {amounts[unit]:,} {unit}", amounts[unit], most


def loose_budgets(figures: Figures) -> Iterator[str]:
    """A budget far above its figure would let a slowdown pass."""
    for text, amount, most in _budgeted(figures):
        if most > amount * (1 + SLACK):
            yield f"{text}, and its budget of {most:,} is over {SLACK:.0%} more; lower it"


def overruns(figures: Figures) -> Iterator[str]:
    """What passes a budget, a limit, a cap or a rival."""
    for text, amount, most in _budgeted(figures):
        if amount > most:
            yield f"{text}, over its budget of {most:,}"
    for name, figure in figures.items():
        benchmark = _find(name)
        for unit, cap in benchmark.caps.items():
            if figure.amounts[unit] > cap:
                yield f"{name}: {figure.amounts[unit]:,} {unit}, over its cap of {cap:,}"
        if benchmark.rival and benchmark.rival[0] in figures:
            rival, factor = benchmark.rival
            if figure.cycles * factor >= figures[rival].cycles:
                yield (
                    f"{name}: {figure.cycles:,} cycles, {figure.cycles / figures[rival].cycles:.3f}"
                    f" times those of {rival}; it must be below {1 / factor:.3g}"
                )

"""The figures as tables, for the terminal and for the docs."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tabulate import tabulate

from kplus.api.products import METHODS
from kplus.api.steps import THESIS_CYCLES, THESIS_LABEL, in_order, thesis_steps
from kplus.bench import otbn, published, system
from kplus.bench.figure import Benchmark, Figures
from kplus.bench.mldsa import rows as mldsa
from kplus.bench.mlkem import rows as mlkem
from kplus.bench.mlkem.measure import SLOWEST
from kplus.bench.peers import PEER_AMOUNTS
from kplus.bench.rings import rows as rings
from kplus.bench.rings.rival import PREPARED
from kplus.bench.suite import benchmarks, peers

Row = list[str | int | None]
_HEAD = ("benchmark", "cycles", "budget")


class _Section(NamedTuple):
    title: str
    headers: list[str]
    rows: list[Row]


def table(headers: Sequence[str], rows: Sequence[Row], style: str) -> str:
    cells = [[f"{x:,}" if isinstance(x, int) else x or "" for x in row] for row in rows]
    numeric = [all(x[:1].isdigit() or not x for x in column) for column in zip(*cells, strict=True)]
    align = ["right" if right else "left" for right in numeric]
    return str(tabulate(cells, headers, style, colalign=align, disable_numparse=True))


class _Cells:
    """What the tables show of the figures. A cell is empty if its figure was not measured."""

    def __init__(self, figures: Figures) -> None:
        self.figures = figures

    def measured(self, group: Iterable[Benchmark]) -> list[str]:
        return [benchmark.name for benchmark in group if benchmark.name in self.figures]

    def cycles(self, name: str) -> int | None:
        return self.figures[name].cycles if name in self.figures else None

    def head(self, name: str) -> Row:
        return [name, self.cycles(name), benchmarks()[name].budget]

    def amounts(self, name: str, *units: str) -> Row:
        amounts = self.figures[name].amounts if name in self.figures else {}
        return [amounts.get(unit) for unit in units]

    def times(self, other: int | None, name: str, digits: int = 2) -> str | None:
        """The cycles `other`, as a multiple of a benchmark's."""
        own = self.cycles(name)
        return f"{other / own:.{digits}f}" if other and own else None

    def baseline(self, name: str) -> Row:
        if stated := published.baseline(name):
            whose, cycles = stated
            return [f"{whose} {cycles:,}", self.times(cycles, name)]
        return [None, None]


def _kernel_sections(cells: _Cells) -> Iterator[_Section]:
    kernels = cells.measured(otbn.benchmarks())
    sizes = ("IMEM bytes", "DMEM bytes", "words moved")
    yield _Section(
        "Kernels: OTBN's cycles on otbnsim, without host transfers",
        [*_HEAD, *sizes, "what"],
        [
            [*cells.head(name), *cells.amounts(name, *sizes), benchmarks()[name].summary]
            for name in kernels
        ],
    )
    columns = in_order(step for name in kernels for step in cells.figures[name].steps)
    steps: list[Row] = [[name, *map(cells.figures[name].steps.get, columns)] for name in kernels]
    thesis: Row = [THESIS_LABEL, *map(thesis_steps().get, columns)]
    yield _Section("The same, by step", ["kernel", *columns], steps and [*steps, thesis])

    rivals = ("rsa_baseline", "polymul_ntt", "polymul_ntt_truncated")
    products = (*map(cells.cycles, rivals), THESIS_CYCLES, published.NTT_PRODUCT)
    yield _Section(
        "How many times faster each is",
        [
            "kernel",
            *(f"than {rival}" for rival in rivals),
            "than the thesis (published)",
            "than the best NTT (published)",
        ],
        [
            [name, *(cells.times(other, name) for other in products)]
            if name in METHODS
            else [name, *[None] * 4, cells.times(published.NTT[name], name)]
            for name in kernels
            if published.baseline(name)
        ],
    )


def _system_section(cells: _Cells) -> _Section:
    def details(name: str) -> str:
        figure = cells.figures[name]
        return ", ".join(f"{unit} {n:,}" for unit, n in {**figure.steps, **figure.amounts}.items())

    return _Section(
        "Driver and Ibex: cycles on the system simulation, with transfers, image resident",
        [*_HEAD, "what", "of which, and apart"],
        [
            [*cells.head(name), benchmarks()[name].summary, details(name)]
            for name in cells.measured(system.benchmarks())
        ],
    )


def _mldsa_section(cells: _Cells, names: Sequence[str]) -> _Section:
    sizes = ("stack bytes", "workspace bytes", "flash bytes")
    return _Section(
        "ML-DSA: cycles on the system simulation, with SHAKE, transfers and the image's load",
        [*_HEAD, "times faster than _ibex", "baseline (not measured here)", "times faster", *sizes],
        [
            [
                *cells.head(name),
                cells.times(cells.cycles(f"{name}_ibex"), name),
                *cells.baseline(name),
                *cells.amounts(name, *sizes),
            ]
            for name in names
        ],
    )


def _clang_section(cells: _Cells, names: Sequence[str]) -> _Section:
    twins = {name: name.removesuffix("_clang") for name in names}
    return _Section(
        "ML-DSA compiled by Clang: cycles on the system simulation, with transfers",
        [*_HEAD, "GCC's cycles", "times GCC's", "flash bytes", "GCC's flash bytes"],
        [
            [
                *cells.head(clang),
                cells.cycles(gcc),
                cells.times(cells.cycles(clang), gcc, digits=3),
                *cells.amounts(clang, "flash bytes"),
                *cells.amounts(gcc, "flash bytes"),
            ]
            for clang, gcc in twins.items()
        ],
    )


def _dice_section(cells: _Cells, names: Sequence[str]) -> _Section:
    sizes = ("stack bytes", "flash bytes")
    ours: list[Row] = [
        [
            *cells.head(name),
            benchmarks()[name].summary,
            *cells.amounts(name, *sizes),
            benchmarks()[name].caps["flash bytes"],
        ]
        for name in names
    ]
    flash = published.EMBEDPQC_DICE_BYTES
    theirs: Row = ["embedpqc (not measured here)", *[None] * 4, flash, None]
    return _Section(
        "DICE's two calls: their flash, and their cycles on the system simulation, with transfers",
        [*_HEAD, "compiled by", *sizes, "cap on flash"],
        ours and [*ours, theirs],
    )


def _fit_section(cells: _Cells, names: Sequence[str]) -> _Section:
    fit = ("fixed cycles", "cycles an attempt")
    fitted = [name for name in names if fit[0] in cells.figures[name].amounts]
    return _Section(
        "The fit behind each signing figure",
        ["signing", *fit],
        [[name, *cells.amounts(name, *fit)] for name in fitted],
    )


def _mldsa_sections(cells: _Cells) -> Iterator[_Section]:
    names = cells.measured(mldsa.benchmarks())
    clang = [name for name in names if name.endswith("_clang")]
    dice = [name for name in names if "_dice_" in name]
    yield _mldsa_section(cells, [name for name in names if name not in clang + dice])
    yield _clang_section(cells, clang)
    yield _dice_section(cells, dice)
    yield _fit_section(cells, names)


def _mlkem_section(cells: _Cells) -> _Section:
    amounts = (SLOWEST, "stack bytes", "workspace bytes", "flash bytes")
    return _Section(
        "ML-KEM: cycles on the system simulation, from open to close, with hashing and transfers",
        [*_HEAD, "times faster than _ibex", "than mlkem-native", *amounts],
        [
            [
                *cells.head(name),
                *(cells.times(cells.cycles(name + other), name) for other in ("_ibex", "_peer")),
                *cells.amounts(name, *amounts),
            ]
            for name in cells.measured(mlkem.benchmarks())
        ],
    )


def _ring_sections(cells: _Cells) -> Iterator[_Section]:
    sizes = ("cycles to load", "workspace bytes", "flash bytes")

    def against_ibex(name: str) -> Row:
        rival = name + rings.ON_IBEX
        (prepared,) = cells.amounts(rival, PREPARED)
        assert not isinstance(prepared, str)
        return [cells.times(cells.cycles(rival), name), cells.times(prepared, name)]

    yield _Section(
        "Rings: cycles on the system simulation, with transfers, checks and wipes, image resident",
        [*_HEAD, "runs", "times faster than _ibex", "than _ibex prepared", *sizes],
        [
            [
                *cells.head(name),
                benchmarks()[name].summary,
                *against_ibex(name),
                *cells.amounts(name, *sizes),
            ]
            for name in cells.measured(rings.otbn_benchmarks())
        ],
    )
    yield _Section(
        "Rings on Ibex alone: cycles on the system simulation, with no checks or wipes",
        [*_HEAD, PREPARED, "method"],
        [
            [*cells.head(name), *cells.amounts(name, PREPARED), benchmarks()[name].summary]
            for name in cells.measured(rings.ibex_benchmarks())
        ],
    )


def _peer_section(cells: _Cells) -> _Section:
    """report.py reads the cycles and the amounts back from the docs, so they come first."""
    ours = {name: name.removesuffix("_peer") for name in cells.measured(peers().values())}
    return _Section(
        "Peers: cycles on the system simulation, with hashing on KMAC",
        [
            *("benchmark", "cycles", *PEER_AMOUNTS, "peer"),
            *("times our cycles on OTBN", "times our cycles on Ibex"),
        ],
        [
            [
                *(peer, cells.cycles(peer), *cells.amounts(peer, *PEER_AMOUNTS)),
                peers()[peer].summary,
                *(cells.times(cells.cycles(peer), own) for own in (name, f"{name}_ibex")),
            ]
            for peer, name in ours.items()
        ],
    )


def tables(figures: Figures, markdown: bool = False) -> str:
    cells = _Cells(figures)
    sections = (
        *_kernel_sections(cells),
        _system_section(cells),
        *_mldsa_sections(cells),
        _mlkem_section(cells),
        _peer_section(cells),
        *_ring_sections(cells),
    )
    return "\n".join(
        f"{'### ' * markdown}{title}\n\n{table(headers, rows, 'pipe' if markdown else 'simple')}\n"
        for title, headers, rows in sections
        if rows
    )

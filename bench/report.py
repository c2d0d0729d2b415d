"""The figures as tables: for the terminal, and for their place in the docs."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tabulate import tabulate

from kplus.api.products import METHODS
from kplus.api.steps import STEPS, THESIS_CYCLES, THESIS_LABEL, thesis_steps
from kplus.bench import mldsa, otbn, published, system
from kplus.bench.figure import Benchmark
from kplus.bench.suite import Figures, benchmarks
from kplus.toolchain.tools import cross_tool, run_tool

_BLOCK = re.compile(r"(?<=<!-- kplus bench: start -->\n).*(?=<!-- kplus bench: end -->)", re.S)
_HEADLINES = {
    "polymul_t32": "Kronecker+ product, OTBN alone",
    "polymul_ntt_truncated": "The fastest product, OTBN alone",
    "system_polymul": "Kronecker+ product, with transfers",
    "mldsa44_sign": "ML-DSA-44 signature",
    "mldsa65_sign": "ML-DSA-65 signature",
    "mldsa87_sign": "ML-DSA-87 signature",
    "mldsa44_tiny_sign": "ML-DSA-44 signature, drop-in",
}
Row = list[str | int | None]


def _table(headers: Sequence[str], rows: Sequence[Row], style: str) -> str:
    cells = [[f"{x:,}" if isinstance(x, int) else x or "" for x in row] for row in rows]
    numeric = [all(x[:1].isdigit() or not x for x in column) for column in zip(*cells, strict=True)]
    align = ["right" if right else "left" for right in numeric]
    return str(tabulate(cells, headers, style, colalign=align, disable_numparse=True))


def _outside(name: str) -> tuple[str, int] | None:
    """Whose figure a benchmark is best compared with."""
    if name in METHODS:
        return "best NTT", published.NTT_PRODUCT
    if name in published.NTT:
        return "best NTT", published.NTT[name]
    if name == "system_polymul":
        return "thesis, on Ibex", published.THESIS_IBEX
    if name.endswith("_ibex"):
        return "mldsa-native with assembly", published.TUNED_PEER[name.removesuffix("_ibex")]
    return next(((peer, row[name]) for peer, row in published.PEERS.items() if name in row), None)


def _sections(figures: Figures) -> Iterator[tuple[str, list[str], list[Row]]]:
    def times(other: int | None, name: str) -> str | None:
        return f"{other / figures[name].cycles:.2f}" if other else None

    def cycles(name: str) -> int | None:
        return figures[name].cycles if name in figures else None

    def measured(group: Iterable[Benchmark]) -> list[str]:
        return [benchmark.name for benchmark in group if benchmark.name in figures]

    def head(name: str) -> Row:
        return [name, cycles(name), benchmarks()[name].budget]

    def amounts(name: str, *units: str) -> Row:
        return [figures[name].amounts.get(unit) for unit in units]

    def outside(name: str) -> Row:
        peer = _outside(name)
        return [peer and f"{peer[0]} {peer[1]:,}", times(peer and peer[1], name)]

    start, kernels = ["benchmark", "cycles", "budget"], measured(otbn.benchmarks())
    sizes = ("IMEM bytes", "DMEM bytes", "words moved")
    yield (
        "Kernels: OTBN's cycles on otbnsim, without host transfers",
        [*start, *sizes, "what"],
        [[*head(name), *amounts(name, *sizes), benchmarks()[name].summary] for name in kernels],
    )
    steps: list[Row] = [[name, *map(figures[name].steps.get, STEPS)] for name in kernels]
    thesis: Row = [THESIS_LABEL, *map(thesis_steps().get, STEPS)]
    yield "The same, by step", ["kernel", *STEPS], steps and [*steps, thesis]

    rivals = ("rsa_baseline", "polymul_ntt", "polymul_ntt_truncated")
    yield (
        "How many times faster each is",
        [
            "kernel",
            *(f"than {rival}" for rival in rivals),
            "than the thesis (published)",
            "than the best NTT (published)",
        ],
        [
            [
                name,
                *(
                    times(x, name)
                    for x in (*map(cycles, rivals), THESIS_CYCLES, published.NTT_PRODUCT)
                ),
            ]
            if name in METHODS
            else [name, *[None] * 4, times(published.NTT[name], name)]
            for name in kernels
            if _outside(name)
        ],
    )
    yield (
        "Driver and Ibex: cycles on the system simulation, with transfers, image resident",
        [*start, "what", "of which, and apart"],
        [
            [
                *head(name),
                benchmarks()[name].summary,
                ", ".join(
                    f"{unit} {n:,}"
                    for unit, n in {**figures[name].steps, **figures[name].amounts}.items()
                ),
            ]
            for name in measured(system.benchmarks())
        ],
    )
    sizes = ("stack bytes", "workspace bytes", "flash bytes")
    yield (
        "ML-DSA: cycles on the system simulation, with SHAKE, transfers and the image's load",
        [*start, "times faster than _ibex", "peer (not measured here)", "times faster", *sizes],
        [
            [
                *head(name),
                times(cycles(f"{name}_ibex"), name),
                *outside(name),
                *amounts(name, *sizes),
            ]
            for name in measured(mldsa.benchmarks())
        ],
    )
    fit = ("fixed cycles", "cycles an attempt")
    signing = [name for name in measured(mldsa.benchmarks()) if fit[0] in figures[name].amounts]
    yield (
        "The fit behind each signing figure",
        ["signing", *fit],
        [[name, *amounts(name, *fit)] for name in signing],
    )


def tables(figures: Figures, markdown: bool = False) -> str:
    return "\n".join(
        f"{'### ' * markdown}{title}\n\n{_table(headers, rows, 'pipe' if markdown else 'simple')}\n"
        for title, headers, rows in _sections(figures)
        if rows
    )


def _headlines(figures: Figures) -> str:
    rows: list[Row] = []
    for name, what in _HEADLINES.items():
        cycles, on_ibex = figures[name].cycles, figures.get(f"{name}_ibex")
        peer, peer_cycles = _outside(name) or ("", 0)
        own = f"{on_ibex.cycles / cycles:.1f} times" if on_ibex else None
        rows.append([name, cycles, what, own, f"{peer_cycles / cycles:.1f} times ({peer})"])
    ratios = ["faster than our own Ibex backend", "faster than others' figure"]
    return _table(["benchmark", "cycles", "what", *ratios], rows, "pipe") + "\n"


def _compiler() -> str:
    return f"The C was compiled by GCC {run_tool([cross_tool('gcc'), '-dumpversion']).strip()}."


def pages(figures: Figures, root: Path) -> dict[Path, str]:
    """The pages that hold figures, as they should be. Needs every benchmark."""
    blocks = {
        root / "README.md": _headlines(figures),
        root / "docs/benchmarks.md": f"{tables(figures, True)}\n{_compiler()}\n",
    }
    return {page: _BLOCK.sub(f"\n{block}\n", page.read_text()) for page, block in blocks.items()}


def comparable(figures: Figures, root: Path) -> Figures:
    """Those that must equal the published ones: with another GCC, only the kernels'."""
    kernels = {b.name: figures[b.name] for b in otbn.benchmarks() if b.name in figures}
    if kernels == figures or _compiler() in (root / "docs/benchmarks.md").read_text():
        return figures
    print("kplus: the docs' figures for C are from another GCC; not compared", file=sys.stderr)
    return kernels


def stale(figures: Figures, root: Path) -> Iterator[str]:
    """What the docs have wrong. Of a share of the benchmarks, only the cycles are compared."""
    text = (root / "docs/benchmarks.md").read_text()
    if len(figures) == len(benchmarks()):
        yield from (
            f"{page.name} is stale"
            for page, new in pages(figures, root).items()
            if page.read_text() != new
        )
    for name, figure in figures.items():
        shown = re.search(rf"^\| {name} +\| +([\d,]+) \|", text, re.M)
        if not shown or shown[1] != f"{figure.cycles:,}":
            yield f"benchmarks.md is stale: {name} takes {figure.cycles:,} cycles"

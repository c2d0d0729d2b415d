"""The figures in the docs: what the pages should hold, and whether they do."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from kplus.bench import otbn, published
from kplus.bench.figure import Figure, Figures
from kplus.bench.peers import PEER_AMOUNTS
from kplus.bench.suite import is_whole, peers
from kplus.bench.tables import Row, table, tables
from kplus.gen.errors import KplusError
from kplus.toolchain.tools import cross_tool, find_tool, run_tool

_PAGE = "docs/benchmarks.md"
_BLOCK = re.compile(r"(?<=<!-- kplus bench: start -->\n).*(?=<!-- kplus bench: end -->)", re.S)
_HEADLINES = {
    "polymul_t32_strided": "Kronecker+ product in strided order, OTBN alone",
    "polymul_t32": "Kronecker+ product in natural order, OTBN alone",
    "polymul_ntt_truncated": "Truncated NTT product, OTBN alone",
    "system_polymul": "Kronecker+ product, with transfers",
    "system_polymul_ntt_truncated": "Truncated NTT product, with transfers",
    "mldsa44_sign": "ML-DSA-44 signature",
    "mldsa65_sign": "ML-DSA-65 signature",
    "mldsa87_sign": "ML-DSA-87 signature",
    "mldsa44_tiny_sign": "ML-DSA-44 signature, drop-in",
    "mlkem768_keygen": "ML-KEM-768 key generation",
    "mlkem768_encaps": "ML-KEM-768 encapsulation",
    "mlkem768_decaps": "ML-KEM-768 decapsulation",
    "ring_falcon512": "Falcon-512's product, with transfers",
    "ring_saber": "Saber's product, with transfers",
    "ring_sntrup761": "NTRU Prime's product, with transfers",
}


def _shown(name: str, text: str) -> list[int]:
    """The whole numbers that follow a benchmark's name in its first row. Its cycles lead."""
    row = re.search(rf"^\| {name} +\|((?: +[\d,]+ \|)+)", text, re.M)
    return [int(cell.replace(",", "")) for cell in re.findall(r"[\d,]+", row[1])] if row else []


def _with_peers(figures: Figures, root: Path) -> Figures:
    """A peer that was not measured this time keeps the figure that the docs have for it."""
    text, kept = (root / _PAGE).read_text(), {}
    for name in peers():
        if name not in figures and (numbers := _shown(name, text)):
            cycles, *amounts = numbers
            kept[name] = Figure(cycles, amounts=dict(zip(PEER_AMOUNTS, amounts, strict=True)))
    if missing := [name for name in peers() if name not in figures and name not in kept]:
        raise KplusError(f"{_PAGE} has no figure for {missing[0]}; run ./kplus bench --peers")
    return {**figures, **kept}


def _others(name: str, figures: Figures) -> tuple[str, int] | None:
    """Whose figure a headline is compared with, if anyone's, and its cycles."""
    if peer := peers().get(f"{name}_peer"):
        return peer.summary, figures[peer.name].cycles
    return published.baseline(name)


def _headlines(figures: Figures) -> str:
    rows: list[Row] = []
    for name, what in _HEADLINES.items():
        cycles, on_ibex = figures[name].cycles, figures.get(f"{name}_ibex")
        others = _others(name, figures)
        theirs = f"{others[1] / cycles:.1f} times ({others[0]})" if others else None
        own = f"{on_ibex.cycles / cycles:.1f} times" if on_ibex else None
        rows.append([name, cycles, what, own, theirs])
    ratios = ["faster than our own code on Ibex", "faster than others' figure"]
    return table(["benchmark", "cycles", "what", *ratios], rows, "pipe") + "\n"


def _compilers() -> str:
    programs = cross_tool("gcc"), find_tool("clang")
    gcc, clang = (run_tool([program, "-dumpversion"]).strip() for program in programs)
    return f"The C was compiled by GCC {gcc}, and for the `_clang` rows by Clang {clang}."


def pages(figures: Figures, root: Path) -> dict[Path, str]:
    """The pages that hold figures, as they should be. Needs every benchmark but the peers."""
    figures = _with_peers(figures, root)
    blocks = {
        root / "README.md": _headlines(figures),
        root / _PAGE: f"{tables(figures, True)}\n{_compilers()}\n",
    }
    return {page: _BLOCK.sub(f"\n{block}\n", page.read_text()) for page, block in blocks.items()}


def comparable(figures: Figures, root: Path) -> Figures:
    """Those that must equal the published ones: with other compilers, only the kernels'."""
    kernels = {b.name: figures[b.name] for b in otbn.benchmarks() if b.name in figures}
    if kernels == figures or _compilers() in (root / _PAGE).read_text():
        return figures
    print("kplus: the docs' figures for C are from other compilers; not compared", file=sys.stderr)
    return kernels


def stale(figures: Figures, root: Path) -> Iterator[str]:
    """What the docs have wrong. Of a share of the benchmarks, only the cycles are compared."""
    text = (root / _PAGE).read_text()
    if is_whole(figures):
        yield from (
            f"{page.name} is stale"
            for page, new in pages(figures, root).items()
            if page.read_text() != new
        )
    for name, figure in figures.items():
        if _shown(name, text)[:1] != [figure.cycles]:
            yield f"benchmarks.md is stale: {name} takes {figure.cycles:,} cycles"

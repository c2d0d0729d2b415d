"""The docs' SVG plots."""

from collections.abc import Mapping
from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import StrMethodFormatter

from kplus.api.steps import STEPS, THESIS_CYCLES, THESIS_LABEL, thesis_steps
from kplus.bench import published
from kplus.bench.figure import Figures
from kplus.bench.rings.rows import ON_IBEX
from kplus.gen import registry
from kplus.gen.rings.presets import PRESETS

_Bars = Mapping[str, Mapping[str, int]]


def _plot(path: Path, title: str, unit: str, bars: _Bars) -> None:
    """One bar a row, stacked by part. A part keeps its colour in every row."""
    parts = list(dict.fromkeys(part for bar in bars.values() for part in bar))
    canvas = Canvas((9, 1.9 + 0.36 * len(bars)), layout="constrained")
    axes = canvas.subplots()
    ends = [0] * len(bars)
    for part in parts:
        widths = [bar.get(part, 0) for bar in bars.values()]
        drawn = axes.barh(list(bars), widths, 0.65, ends, label=part)
        ends = [end + width for end, width in zip(ends, widths, strict=True)]
    axes.bar_label(drawn, [f"{end:,}" for end in ends], padding=4)
    axes.set(title=title, xlabel=unit, xlim=(0, 1.13 * max(ends)))
    _save(canvas, path)


def _save(canvas: Canvas, path: Path) -> None:
    """With the first row at the top, and the legend below."""
    (axes,) = canvas.axes
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    canvas.legend(loc="outside lower center", ncols=4, frameon=False)
    with mpl.rc_context({"svg.hashsalt": "kplus", "svg.fonttype": "none"}):
        canvas.savefig(path, metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))


def _plot_rings(path: Path, figures: Figures) -> None:
    """Two marks a preset, from the one where OTBN gains most to the one where it loses most."""
    cycles = {
        preset.name: (figures[preset.image].cycles, figures[preset.image + ON_IBEX].cycles)
        for preset in PRESETS
    }
    names = sorted(cycles, key=lambda name: cycles[name][0] / cycles[name][1])
    otbn, ibex = zip(*map(cycles.__getitem__, names), strict=True)
    canvas = Canvas((9, 1.6 + 0.27 * len(names)), layout="constrained")
    axes = canvas.subplots()
    axes.hlines(names, otbn, ibex, "lightgrey", zorder=1)
    axes.scatter(otbn, names, label="OTBN, with transfers, checks and wipes")
    axes.scatter(ibex, names, marker="s", label="the fastest method on Ibex alone")
    for row, (ours, theirs) in enumerate(zip(otbn, ibex, strict=True)):
        ratio = max(ours, theirs) / min(ours, theirs)
        verdict = f"{'OTBN' if ours < theirs else 'Ibex'} by {ratio:.2f} times"
        axes.annotate(verdict, (1.1 * max(ours, theirs), row), va="center", fontsize="small")
    axes.set(
        title="One product, by ring",
        xlabel="Ibex cycles on the system simulation, image resident",
        xscale="log",
        xlim=(min(*otbn, *ibex) / 1.3, 3 * max(*otbn, *ibex)),
    )
    _save(canvas, path)


def write_plots(figures: Figures, docs: Path) -> None:
    _plot_rings(docs / "rings.svg", figures)
    products = sorted(
        registry.names(registry.Family.PRODUCT), key=lambda name: figures[name].cycles
    )
    unit = "OTBN cycles, without host transfers"
    # A bar that is longer than the thesis's would make the other bars' steps too thin to see.
    steps = {name: figures[name].steps for name in products if figures[name].cycles < THESIS_CYCLES}
    thesis = {THESIS_LABEL: thesis_steps()}
    order = dict.fromkeys(STEPS, 0)
    _plot(
        docs / "steps.svg",
        "One product, by step",
        unit,
        {k: {**order, **v} for k, v in (steps | thesis).items()},
    )

    totals = {name: {"measured on otbnsim": figures[name].cycles} for name in products}
    totals |= {
        "best NTT": {"published": published.NTT_PRODUCT},
        "thesis": {"published": THESIS_CYCLES},
    }
    _plot(
        docs / "totals.svg",
        "One product, by method",
        unit,
        dict(sorted(totals.items(), key=lambda x: sum(x[1].values()))),
    )

    signing = {
        name: figure.steps
        for name, figure in figures.items()
        if "fixed cycles" in figure.amounts and not name.endswith("_clang")
    }
    _plot(
        docs / "signing.svg",
        "Where a signature's cycles go",
        "Ibex cycles on the system simulation, with transfers",
        signing,
    )

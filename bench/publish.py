"""Writing the figures into the docs: their tables and their plots, all or none."""

import tempfile
from pathlib import Path

from kplus.api.files.output import Kind, Output
from kplus.api.files.saving import save
from kplus.bench import report
from kplus.bench.figure import Figures
from kplus.bench.plots import write_plots
from kplus.toolchain.inputs import read_whole

# A page's new text is its old text with other figures, so nothing else in it is lost.
_PAGE = Kind(lambda _: True, "cannot be replaced", streams=False)
_PLOT = Kind(
    lambda path: read_whole(path).rstrip().endswith(b"</svg>"),
    "exists and is not a plot, so it is never overwritten",
    streams=False,
)


def publish(figures: Figures, root: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        write_plots(figures, Path(scratch))
        plots = {root / "docs" / plot.name: plot.read_bytes() for plot in Path(scratch).iterdir()}
    pages = report.pages(figures, root)
    save(
        *((Output(page, _PAGE), text.encode()) for page, text in pages.items()),
        *((Output(plot, _PLOT), data) for plot, data in plots.items()),
    )

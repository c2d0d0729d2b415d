"""Building a peer, which is another project's implementation, for the system simulation."""

from collections.abc import Sequence
from pathlib import Path

from kplus.bench.crate import crate_folder
from kplus.bench.figure import Figure
from kplus.toolchain.artefacts import HOST, compiled, library_includes, link_ibex
from kplus.toolchain.tools import ROOT

GLUE = ROOT / "bench/firmware/peers"
PEER_AMOUNTS = ("stack bytes", "flash bytes")  # What a peer's figure has besides its cycles.


def peer_figure(figure: Figure) -> Figure:
    """Only what the docs keep of it."""
    return Figure(figure.cycles, amounts={unit: figure.amounts[unit] for unit in PEER_AMOUNTS})


def glue_objects() -> list[Path]:
    """What every peer needs of a platform: hashing through our KMAC driver, memcpy and memset."""
    sources = [GLUE / "shake.c", GLUE / "string.c", HOST / "kmac.c", HOST / "memory.c"]
    return compiled(sources, "ibex", [HOST, *library_includes()])


def peer_firmware(folder: str, calls: str, defines: Sequence[str], keep: Sequence[str]) -> Path:
    """The peer in that folder of the crate, compiled with our flags.

    `calls` is the file of GLUE that includes the peer's sources, and has the functions `keep`.
    """
    includes = [GLUE, crate_folder(folder), HOST, *library_includes()]
    return link_ibex([*compiled([GLUE / calls], "ibex", includes, defines), *glue_objects()], keep)

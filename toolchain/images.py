"""OTBN images: each entry file otbn/*/run_NAME.s, expanded, assembled and linked."""

import functools
import json
from dataclasses import dataclass, field
from pathlib import Path

from kplus.gen import registry
from kplus.toolchain.assembler import assemble, assembler_inputs
from kplus.toolchain.cache import Input, cached
from kplus.toolchain.elf import read_elf
from kplus.toolchain.listing import Instruction, lay_out
from kplus.toolchain.template import Expansion, Line, expand
from kplus.toolchain.tools import ROOT, opentitan_checkout

_SOURCES = (ROOT / "otbn", ROOT / "gen")  # A template may use any module of gen/.


@dataclass(frozen=True, eq=False)
class Image:
    name: str
    elf: Path
    source: Path  # Plain assembly, which upstream's otbn_as.py takes unchanged.
    imem: bytes = field(repr=False)
    data: bytes = field(repr=False)  # The tables, from DMEM address 0.
    symbols: dict[str, int] = field(repr=False)  # DMEM addresses.
    dmem_bytes: int  # Tables, buffers and scratchpad.
    modes: dict[str, int]  # Values for the word `mode`; empty if the image does one thing.
    listing: dict[int, Instruction] = field(repr=False)  # By IMEM word.


def image_names() -> list[str]:
    return registry.names()


def image_inputs() -> list[Input]:
    """For the cache key of whatever holds the images: all that they are built from."""
    return [*_SOURCES, *assembler_inputs()]


def expand_image(name: str) -> Expansion:
    """The image's source with its macros expanded and its tables derived by gen/."""
    entry = registry.find(name)

    def build(out: Path) -> None:
        (out / "expansion.json").write_text(json.dumps(expand(ROOT / "otbn" / entry.template, entry.parameters)))

    built = cached(f"{name}.tables", _SOURCES, build)
    lines, modes = json.loads((built / "expansion.json").read_text())
    return Expansion([Line(*line) for line in lines], modes)


def _link(name: str, expansion: Expansion) -> Image:
    def build(out: Path) -> None:
        plain, listing = lay_out(expansion.lines)
        assemble(plain, out / f"{name}.elf")
        banner = f"/* {name}: expanded by kplus from its otbn/ and gen/. Edit those, not this. */"
        (out / f"{name}.s").write_text("\n".join([banner, "", *(line.text for line in plain), ""]))
        (out / "listing.json").write_text(json.dumps(listing))

    built = cached(name, [json.dumps(expansion), *assembler_inputs()], build)
    elf = read_elf(built / f"{name}.elf")
    listing = json.loads((built / "listing.json").read_text())
    return Image(
        name=name,
        elf=built / f"{name}.elf",
        source=built / f"{name}.s",
        imem=elf.imem,
        data=elf.data,
        symbols=elf.dmem_symbols,
        dmem_bytes=elf.dmem_bytes,
        modes=expansion.modes,
        listing={int(word): Instruction(*fields) for word, fields in listing.items()},
    )


@functools.cache
def _build_image(name: str, _checkout: Path | None) -> Image:
    return _link(name, expand_image(name))


def build_image(name: str) -> Image:
    return _build_image(name, opentitan_checkout())


def build_template(name: str, text: str) -> Image:
    """An image from the text of an entry file, which may include anything under otbn/."""
    import tempfile
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, f"{name}.s").write_text(text)
        return _link(name, expand(Path(scratch, f"{name}.s"), {}))

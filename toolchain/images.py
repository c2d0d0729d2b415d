"""OTBN images: the step that builds one from its entry file, and the image as a value."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from kplus.gen import registry
from kplus.toolchain.assembler import assemble
from kplus.toolchain.elf import read_elf
from kplus.toolchain.listing import Instruction, lay_out
from kplus.toolchain.template import expand
from kplus.toolchain.tools import ROOT

_DMEM_SECTIONS = (".data", ".bss", ".scratchpad")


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

    @property
    def each_mode(self) -> list[str | None]:
        """Every way to run the image: its modes, or None alone if it has none."""
        return [*self.modes] or [None]


def _parameters(source: Path, entry: str) -> dict[str, object]:
    if entry:
        return registry.find(entry).parameters
    own = (x for x in registry.IMAGES if ROOT / "otbn" / x.template == source.absolute())
    return next((x.parameters for x in own), {})


def write_image(out: Path, source: Path, entry: str = "") -> None:
    """The template gets the parameters of the registry's `entry`, or else of its own, if any."""
    write_expanded_image(out, source, _parameters(source, entry))


def write_expanded_image(out: Path, source: Path, parameters: Mapping[str, object]) -> None:
    """Builds NAME.elf. Beside it go the plain assembly, NAME.s, and the listing, NAME.json."""
    expansion = expand(source, parameters)
    plain, listing = lay_out(expansion.lines)
    assemble(plain, out.absolute())
    banner = f"/* {out.stem}: expanded from templates by kplus. Edit those, and not this file. */"
    out.with_suffix(".s").write_text("\n".join([banner, "", *(line.text for line in plain), ""]))
    out.with_suffix(".json").write_text(json.dumps({"modes": expansion.modes, "listing": listing}))


def read_image(path: Path) -> Image:
    """What `write_image` wrote, by the path of its ELF file."""
    elf, notes = read_elf(path), json.loads(path.with_suffix(".json").read_text())
    dmem = [elf.section(name) for name in _DMEM_SECTIONS]
    return Image(
        name=path.stem,
        elf=path,
        source=path.with_suffix(".s"),
        imem=elf.section(".text").contents,
        data=elf.section(".data").contents,
        symbols={name: address for section in dmem for name, address in section.symbols.items()},
        dmem_bytes=sum(section.size for section in dmem),
        modes=notes["modes"],
        listing={int(word): Instruction(*fields) for word, fields in notes["listing"].items()},
    )

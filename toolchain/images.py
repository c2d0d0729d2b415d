"""OTBN images: the step that builds one from its entry file, and the image as a value."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kplus.gen import registry
from kplus.toolchain.assembler import assemble
from kplus.toolchain.elf import read_elf
from kplus.toolchain.listing import Instruction, lay_out
from kplus.toolchain.memory import DMEM_BYTES
from kplus.toolchain.sources import Source, SourceError, read_source
from kplus.toolchain.template import Expansion, expand
from kplus.toolchain.tools import ROOT

_DMEM_SECTIONS = (".data", ".bss", ".scratchpad")
# The others are not loaded, so data in one would silently be missing.
_KNOWN_SECTION = re.compile(
    r"|\.(text|data|bss|scratchpad|(sym|str|shstr)tab|comment|note.*|riscv.*)"
)


@dataclass(frozen=True, eq=False)
class Image:
    name: str
    elf: Path
    source: Path  # Plain assembly, which upstream's otbn_as.py takes unchanged.
    imem: bytes = field(repr=False)
    data: bytes = field(repr=False)  # The tables, from DMEM address 0.
    symbols: dict[str, int] = field(repr=False)  # DMEM addresses.
    labels: dict[str, int] = field(repr=False)  # IMEM addresses.
    dmem_bytes: int  # Tables, buffers and scratchpad.
    modes: dict[str, int]  # Values for the word `mode`; empty if the image does one thing.
    listing: dict[int, Instruction] = field(repr=False)  # By IMEM word.

    @property
    def each_mode(self) -> list[str | None]:
        """Every way to run the image: its modes, or None alone if it has none."""
        return [*self.modes] or [None]

    def instruction(self, word: int) -> Instruction:
        """Also for a word that no instruction's line gave, such as padding."""
        if word in self.listing:
            return self.listing[word]
        before = self.listing[max((w for w in self.listing if w < word), default=min(self.listing))]
        return before._replace(text="(no instruction)", origin=f"after {before.origin}")

    def dmem_name(self, address: int) -> str:
        """The address, with its place in the symbol that it follows."""
        starts = {at: name for name, at in self.symbols.items() if at <= address < DMEM_BYTES}
        at = max(starts, default=None)
        return f"{address:#x}" if at is None else f"{address:#x} ({starts[at]} + {address - at})"


def entry_source(path: Path) -> Source:
    """Ours go by their paths in the repository, and any other by its own name."""
    if path.absolute().is_relative_to(ROOT / "otbn"):
        return read_source(path, str(path.absolute().relative_to(ROOT)))._replace(folder=None)
    return read_source(path, path.name)


def expansion_of(source: Source, entry: str = "") -> Expansion:
    """A template starts with the ring and the shape of the registry's `entry`.

    By default, that is the image whose entry file has the same name, or else the default product.
    """
    alike = (x.name for x in registry.IMAGES if Path(x.template).name == Path(source.name).name)
    parameters = registry.find(entry or next(alike, registry.DEFAULT_PRODUCT)).parameters
    return expand(source, parameters) if source.is_template else Expansion(source.lines, {})


def write_image(out: Path, source: Path, entry: str = "") -> None:
    link_image(out, [expansion_of(entry_source(source), entry)])


def write_expanded_image(out: Path, source: Path, parameters: Mapping[str, object]) -> None:
    """From a template with these parameters."""
    link_image(out, [expand(entry_source(source), parameters)])


def link_image(out: Path, expansions: Sequence[Expansion]) -> None:
    """Builds NAME.elf. Beside it go the plain assembly, NAME.s, and the listing, NAME.json."""
    units, listing = lay_out([expansion.lines for expansion in expansions])
    assemble(units, out.absolute())
    for name in read_elf(out).sections:
        if not _KNOWN_SECTION.fullmatch(name):
            raise SourceError(f"OTBN has no section {name}; use .text, {', '.join(_DMEM_SECTIONS)}")
    banner = f"/* {out.stem}: expanded from templates by kplus. Edit those, and not this file. */"
    lines = [banner, "", *(line.text for unit in units for line in unit), ""]
    out.with_suffix(".s").write_text("\n".join(lines), "utf-8")
    modes = {name: number for expansion in expansions for name, number in expansion.modes.items()}
    out.with_suffix(".json").write_text(json.dumps({"modes": modes, "listing": listing}))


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
        labels=elf.section(".text").symbols,
        dmem_bytes=sum(section.size for section in dmem),
        modes=notes["modes"],
        listing={int(word): Instruction(*fields) for word, fields in notes["listing"].items()},
    )

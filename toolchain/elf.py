"""The parts of an OTBN ELF file that a loader needs."""

from pathlib import Path
from typing import NamedTuple

from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection


class Elf(NamedTuple):
    imem: bytes
    data: bytes
    symbols: dict[str, int]
    dmem_symbols: dict[str, int]
    dmem_bytes: int


def read_elf(path: Path) -> Elf:
    with path.open("rb") as stream:
        elf = ELFFile(stream)
        sections = list(elf.iter_sections())
        contents = {section.name: section.data() for section in sections}
        dmem = [i for i, s in enumerate(sections) if s.name in (".data", ".bss", ".scratchpad")]
        symbols = [
            symbol
            for section in sections
            if isinstance(section, SymbolTableSection)
            for symbol in section.iter_symbols()
            if symbol.name
        ]
    return Elf(
        imem=contents.get(".text", b""),
        data=contents.get(".data", b""),
        symbols={s.name: s["st_value"] for s in symbols},
        dmem_symbols={s.name: s["st_value"] for s in symbols if s["st_shndx"] in dmem},
        dmem_bytes=sum(sections[i]["sh_size"] for i in dmem),
    )

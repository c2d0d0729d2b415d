"""ELF files, for OTBN and for firmware alike: their sections, symbols and what to load."""

import bisect
import collections
import functools
import io
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from kplus.gen.errors import KplusError
from kplus.toolchain.inputs import read_whole

_LARGEST_MIB = 256  # Debugging information may far exceed the flash.


class Section(NamedTuple):
    size: int
    contents: bytes  # Empty if the file stores none, as for .bss.
    symbols: dict[str, int]  # Those in it, except a local one whose name another symbol has.


@dataclass(frozen=True)
class Elf:
    is_rv32: bool  # Whether it is a linked program for 32-bit RISC-V.
    entry: int
    sections: dict[str, Section]
    segments: list[tuple[int, bytes]]  # What to load, with the address for each.
    symbols: dict[str, int]
    functions: list[tuple[int, str]]  # In the order of their addresses.

    def section(self, name: str) -> Section:
        """An empty one if the file has none of that name."""
        return self.sections.get(name, Section(0, b"", {}))

    @property
    def flash_bytes(self) -> int:
        return sum(len(data) for _, data in self.segments)

    def function_at(self, address: int) -> str:
        """Without the suffix of a copy that GCC specialised."""
        i = bisect.bisect(self.functions, address, key=lambda function: function[0])
        return self.functions[i - 1][1].partition(".")[0] if i else "(ROM)"


def _parse(elf: ELFFile) -> Elf:
    tables = (s for s in elf.iter_sections() if isinstance(s, SymbolTableSection))
    symbols = [symbol for table in tables for symbol in table.iter_symbols() if symbol.name]
    functions = (s for s in symbols if s["st_info"]["type"] == "STT_FUNC")
    uses = collections.Counter(symbol.name for symbol in symbols)
    clear = [s for s in symbols if uses[s.name] == 1 or s["st_info"]["bind"] != "STB_LOCAL"]
    return Elf(
        is_rv32=(elf["e_machine"], elf.elfclass, elf["e_type"]) == ("EM_RISCV", 32, "ET_EXEC"),
        entry=elf["e_entry"],
        sections={
            section.name: Section(
                section["sh_size"],
                section.data() if section["sh_type"] == "SHT_PROGBITS" else b"",
                {s.name: s["st_value"] for s in clear if s["st_shndx"] == index},
            )
            for index, section in enumerate(elf.iter_sections())
            if not section.name.startswith(".debug")
        },
        segments=[(s["p_paddr"], s.data()) for s in elf.iter_segments("PT_LOAD") if s["p_filesz"]],
        symbols={s.name: s["st_value"] for s in symbols},
        functions=sorted((s["st_value"], s.name) for s in functions),
    )


def read_elf(path: Path) -> Elf:
    try:
        return _parse(ELFFile(io.BytesIO(read_whole(path, _LARGEST_MIB))))
    except (ELFError, OverflowError, MemoryError) as error:
        raise KplusError(f"{path}: not a usable ELF file ({error})") from None


read_built_elf = functools.cache(read_elf)  # For kplus's own artefacts, which never change.

"""A firmware ELF file: its symbols, its functions and what to load."""

import bisect
import functools
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from kplus.gen.errors import KplusError


class Program:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            with path.open("rb") as stream:
                elf = ELFFile(stream)
                self.is_rv32 = (elf["e_machine"], elf.elfclass, elf["e_type"]) == (
                    "EM_RISCV",
                    32,
                    "ET_EXEC",
                )
                self.entry: int = elf["e_entry"]
                loads = elf.iter_segments("PT_LOAD")
                self.segments = [(s["p_paddr"], s.data()) for s in loads if s["p_filesz"]]
                tables = (s for s in elf.iter_sections() if isinstance(s, SymbolTableSection))
                symbols = [symbol for table in tables for symbol in table.iter_symbols()]
        except (ELFError, OverflowError, MemoryError) as error:
            raise KplusError(f"{path}: not a usable ELF file ({error})") from None
        self.symbols: dict[str, int] = {s.name: s["st_value"] for s in symbols}
        self._functions = sorted(
            (s["st_value"], s.name) for s in symbols if s["st_info"]["type"] == "STT_FUNC"
        )

    @property
    def flash_bytes(self) -> int:
        return sum(len(data) for _, data in self.segments)

    def function_at(self, address: int) -> str:
        """Without the suffix of a copy that GCC specialised."""
        i = bisect.bisect(self._functions, address, key=lambda function: function[0])
        return self._functions[i - 1][1].partition(".")[0] if i else "(ROM)"


read_program = functools.cache(Program)

"""Earl Grey 1.0.0's OTBN memories, and the map of an image's DMEM."""

from collections.abc import Mapping, Sequence

from kplus.gen.errors import KplusError
from kplus.gen.lanes import WORD_BYTES

IMEM_BYTES = 8192
DMEM_BYTES = 4096
HOST_BYTES = 3072  # The rest of DMEM is the scratchpad, which the host cannot reach.


class MemoryMap:
    """Places tables and buffers as OpenTitan's linker script does.

    OTBN's assembler takes no symbol as an offset, so a template needs the addresses before the
    link. It reads them as `mem.NAME`, and prints `mem` to emit the sections. `work` is the size
    of one more buffer, which follows the host's and runs on into the scratchpad.
    """

    def __init__(
        self,
        tables: Mapping[str, Sequence[int]] | None = None,
        host: Mapping[str, int] | None = None,
        scratch: Mapping[str, int] | None = None,
        aliases: Mapping[str, str] | None = None,
        work: int = 0,
    ) -> None:
        self._aliases = aliases or {}
        self._addresses: dict[str, int] = {}
        self._text: list[str] = []
        self._end = 0

        self._section(".data", tables)
        for name, words in (tables or {}).items():
            self._symbol(name, WORD_BYTES * len(words))
            for word in words:
                if not 0 <= word < 1 << 256:
                    raise KplusError(f"table {name} holds {word:#x}, which is not a 256-bit word")
                self._text += [f"  .word {word >> 32 * i & 0xFFFFFFFF:#010x}" for i in range(8)]
        self._buffers(".bss", host)
        if work:
            visible = max(0, min(work, HOST_BYTES - self._end))
            self._buffers(".bss", {"work": visible})
            scratch = {"work_hidden": work - visible, **(scratch or {})}
        self._end = HOST_BYTES
        self._buffers(".scratchpad", scratch)

    def _section(self, name: str, contents: object) -> None:
        if contents:
            self._text += ["", f".section {name}", f".balign {WORD_BYTES}"]

    def _symbol(self, name: str, size: int) -> None:
        self._text += ["", f"/* DMEM {self._end} to {self._end + size - 1} */"]
        for label in [name, *(alias for alias, to in self._aliases.items() if to == name)]:
            self._addresses[label] = self._end
            self._text += [f".globl {label}", f"{label}:"]
        self._end += size

    def _buffers(self, section: str, sizes: Mapping[str, int] | None) -> None:
        self._section(section, sizes)
        for name, size in (sizes or {}).items():
            padded = size + -size % WORD_BYTES
            self._symbol(name, padded)
            self._text.append(f"  .zero {padded}")

    def __getitem__(self, name: str) -> int:
        if name not in self._addresses:
            known = ", ".join(self._addresses) or "none"
            raise KplusError(f"the memory map has no symbol {name}; it has: {known}")
        return self._addresses[name]

    def __str__(self) -> str:
        return "\n".join(self._text)

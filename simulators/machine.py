"""OTBN as the host sees it, whichever simulator is behind it."""

import enum
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

from kplus.gen.errors import KplusError
from kplus.toolchain.images import Image
from kplus.toolchain.memory import HOST_BYTES


class ErrBits(enum.IntFlag):
    """The bits of ERR_BITS that a program can cause."""

    BAD_DATA_ADDR = 1 << 0
    BAD_INSN_ADDR = 1 << 1
    CALL_STACK = 1 << 2
    ILLEGAL_INSN = 1 << 3
    LOOP = 1 << 4
    KEY_INVALID = 1 << 5
    IMEM_INTG_VIOLATION = 1 << 16
    DMEM_INTG_VIOLATION = 1 << 17


@dataclass(frozen=True)
class Run:
    """One run, from the start to `ecall` or a fault. A faulting instruction is not counted."""

    cycles: int  # The sum of instruction costs: no start-up, no wipe.
    instructions: int
    err_bits: int = 0
    stop_pc: int = 0
    # The rest is left empty by a simulator that does not trace.
    pcs: Sequence[int] = field(default=(), repr=False)  # Of each instruction.
    costs: Sequence[int] = field(default=(), repr=False)  # Of each instruction.
    addresses: Sequence[int] = field(default=(), repr=False)  # Of each load and store.


class OtbnFault(KplusError):
    """A run ended with a bit set in ERR_BITS."""

    def __init__(self, run: Run, image: Image) -> None:
        instruction = image.listing.get(run.stop_pc // 4)
        place = f"{instruction.origin}: {instruction.text}" if instruction else hex(run.stop_pc)
        super().__init__(f"{place}: OTBN stopped with {ErrBits(run.err_bits).name}")
        self.run = run


class Runaway(KplusError):
    """A run passed the machine's limit of instructions."""


class Machine(ABC):
    """DMEM starts unwritten and lasts across runs and loads. Each run has random registers."""

    image: Image

    def __init__(self) -> None:
        self.limit = 2_000_000
        self.runs: list[Run] = []  # Every run so far; the caller may clear it.
        self.words_moved = 0  # By `write` and `read`.

    @abstractmethod
    def load_imem(self, imem: bytes) -> None:
        """Replaces the program. The rest of IMEM is unwritten."""

    @abstractmethod
    def store(self, address: int, data: bytes) -> None:
        """Writes whole words anywhere in DMEM."""

    @abstractmethod
    def fetch(self, address: int, size: int) -> bytes:
        """Reads whole words anywhere in DMEM. An unwritten one raises KplusError."""

    @abstractmethod
    def execute(self) -> Run:
        """Runs from address 0, or raises Runaway after `limit` instructions."""

    def hold(self, image: Image) -> None:
        """Loads the image's program and tables, unless it is the one loaded last."""
        if getattr(self, "image", None) is not image:
            self.image = image
            self.load_imem(image.imem)
            self.store(0, image.data)

    def _host_address(self, symbol: str, size: int, offset: int = 0) -> int:
        """Where the host finds `size` bytes at `symbol`, if the bus lets it."""
        address = self.image.symbols[symbol] + offset
        if address % 4 or size % 4:
            raise KplusError(f"{symbol}: the host moves whole 32-bit words only")
        if not 0 <= address <= HOST_BYTES - size:
            raise KplusError(f"{symbol}: the host cannot reach the scratchpad")
        self.words_moved += size // 4
        return address

    def write(self, symbol: str, data: bytes, offset: int = 0) -> None:
        self.store(self._host_address(symbol, len(data), offset), data)

    def read(self, symbol: str, size: int, offset: int = 0) -> bytes:
        return self.fetch(self._host_address(symbol, size, offset), size)

    def run(self, mode: str | None = None) -> Run:
        if mode is not None:
            self.write("mode", self.image.modes[mode].to_bytes(4, "little"))
        run = self.execute()
        self.runs.append(run)
        if run.err_bits:
            raise OtbnFault(run, self.image)
        return run

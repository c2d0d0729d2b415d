"""OTBN as the host sees it, whichever simulator is behind it."""

import enum
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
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


_RULES = {
    ErrBits.BAD_DATA_ADDR: "an access must be within DMEM's 4 KiB and aligned to its size",
    ErrBits.BAD_INSN_ADDR: "a jump must be within IMEM's 8 KiB and aligned to 4 bytes",
    ErrBits.CALL_STACK: "x1 is a stack of at most 8 addresses, and must not be read when empty",
    ErrBits.ILLEGAL_INSN: "an instruction and its CSR or WSR must exist, a GPR that names a WDR "
    "must hold at most 31, and only one operand may have ++",
    ErrBits.LOOP: "a loop must have a count above 0, lie at most 8 deep, "
    "and not end with a jump, a branch or another loop",
    ErrBits.KEY_INVALID: "a key must be sideloaded before it is read",
    ErrBits.IMEM_INTG_VIOLATION: "a program must reach an ecall before it runs out of instructions",
    ErrBits.DMEM_INTG_VIOLATION: "DMEM must be written before it is read",
}

GPRS = tuple(f"x{i}" for i in range(2, 32))  # x0 is always zero, and x1 is the call stack.
WDRS = tuple(f"w{i}" for i in range(32))
REGISTER_BITS = dict.fromkeys(GPRS, 32) | dict.fromkeys([*WDRS, "acc", "mod"], 256) | {"flags": 8}
Registers = Mapping[str, int]  # Values, by those names.
KEPT_CHANGES = 1_000_000


@dataclass(frozen=True)
class Run:
    """One run, from the start to its end. A faulting instruction is not counted."""

    cycles: int  # The sum of instruction costs: no start-up, no wipe.
    instructions: int
    err_bits: int = 0
    stop_pc: int = 0
    runaway: bool = False  # Whether the machine's limit stopped it.
    # The rest is left empty by a simulator that does not trace.
    pcs: Sequence[int] = field(default=(), repr=False)  # Of each instruction.
    costs: Sequence[int] = field(default=(), repr=False)  # Of each instruction.
    addresses: Sequence[int] = field(default=(), repr=False)  # Of each load and store.
    first_registers: Registers = field(default_factory=dict, repr=False)
    registers: Registers = field(default_factory=dict, repr=False)  # At the end.
    # If they were asked for: the registers that the last KEPT_CHANGES instructions changed.
    changes: Sequence[Registers] = field(default=(), repr=False)


@dataclass(frozen=True)
class Start:
    """How otbnsim's runs begin. By default that is as on the chip, with noise in every register."""

    zeroed: bool = False  # As upstream's own simulation: zeros, and its keys for sideloading.
    registers: Registers = field(default_factory=dict)  # GPRs and WDRs that are given.
    pc: int = 0
    keeps_changes: bool = False
    patterned_rnd: bool = False  # RND gives the two words of upstream's simulation, and no noise.


class Stopped(KplusError):
    """A run did not reach its `ecall`."""

    def __init__(self, message: str, run: Run) -> None:
        super().__init__(message)
        self.run = run


class OtbnFault(Stopped):
    """A run ended with a bit set in ERR_BITS."""


class Runaway(Stopped):
    """A run passed the machine's limit of cycles."""


def _fault(run: Run, image: Image) -> OtbnFault:
    errors, pc = ErrBits(run.err_bits), run.stop_pc
    if pc >= len(image.imem) and run.pcs:
        pc = run.pcs[-1]  # What led out of the program.
    rules = "; ".join(_RULES[error] for error in errors)
    if run.addresses and errors & (ErrBits.BAD_DATA_ADDR | ErrBits.DMEM_INTG_VIOLATION):
        rules += f", and the address is {image.dmem_name(run.addresses[-1])}"
    return OtbnFault(f"{image.instruction(pc // 4)}: OTBN stopped with {errors.name}: {rules}", run)


class Machine(ABC):
    """DMEM starts unwritten and lasts across runs and loads. Each run has random registers."""

    image: Image

    def __init__(self) -> None:
        self.limit = 2_000_000  # Cycles.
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
        """Runs the program, for no more than about `limit` cycles."""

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
            raise _fault(run, self.image)
        if run.runaway:
            place = self.image.instruction(run.stop_pc // 4)
            raise Runaway(f"{place}: still running at the limit of {self.limit:,} cycles", run)
        return run

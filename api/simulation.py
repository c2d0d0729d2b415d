"""What one run of a user's program did."""

import collections
from collections.abc import Iterator
from typing import NamedTuple

from kplus.api import arguments
from kplus.api.protocol import unpack
from kplus.api.steps import cycles_by_step
from kplus.gen.errors import KplusError, concerning
from kplus.simulators.machine import GPRS, WDRS, Machine
from kplus.simulators.profile import profile
from kplus.toolchain.encoding import accesses_dmem
from kplus.toolchain.images import Image
from kplus.toolchain.memory import DMEM_BYTES


class TraceLine(NamedTuple):
    cycle: int  # In which the instruction starts, from 0.
    pc: int
    origin: str  # "file:line"
    text: str
    address: int | None  # Of a load or a store.
    changes: dict[str, int]  # The registers that it changed, with acc, mod and flags.


def address_of(image: Image, symbol: object, words: int = 0) -> int:
    """Of a symbol in DMEM, from which there must be so many 32-bit words."""
    if not isinstance(symbol, str) or symbol not in image.symbols:
        known = ", ".join(name for name in image.symbols if name[0] != "$") or "none"
        raise KplusError(
            f"DMEM has no symbol {symbol!r:.60}, or several files have it and none as .globl; "
            f"there are: {known}"
        )
    address = image.symbols[symbol]
    if address % 4:
        raise KplusError(f"{symbol} is at {address:#x}, which is not a multiple of 4")
    room = (DMEM_BYTES - address) // 4
    if not 0 <= words <= room:
        raise KplusError(f"DMEM has {room:,} words from {symbol} on, and not {words:,}")
    return address


class Simulation:
    """The last run of a machine. Its cycles are otbnsim's, without transfers."""

    def __init__(self, machine: Machine) -> None:
        self._machine, self._image, self._run = machine, machine.image, machine.runs[-1]
        self.cycles = self._run.cycles
        self.instructions = self._run.instructions
        self.err_bits, self.stop_pc = self._run.err_bits, self._run.stop_pc
        self.steps = cycles_by_step(self._image, [self._run])
        self.registers = {name: self._run.registers[name] for name in GPRS + WDRS}

    def __repr__(self) -> str:
        return f"<Simulation of {self.cycles:,} cycles>"

    @property
    def changed(self) -> dict[str, int]:
        """The registers that do not end as they began, with acc, mod and flags."""
        first, last = self._run.first_registers, self._run.registers
        return {name: value for name, value in last.items() if value != first[name]}

    def read(self, symbol: str, words: int) -> list[int]:
        """So many unsigned 32-bit words of DMEM, from the symbol on."""
        words = arguments.integer("words", words)
        address = address_of(self._image, symbol, words)
        with concerning(symbol):
            return unpack(self._machine.fetch(address, 4 * words))

    def profile(self) -> dict[str, collections.Counter[str]]:
        """Cycles by "routine", by "line" and by "instruction"."""
        return profile(self._image, [self._run])

    def trace(self) -> Iterator[TraceLine]:
        """Up to the last million instructions, if the run was traced."""
        run, image = self._run, self._image
        if run.instructions and not run.changes:
            raise KplusError("this run has no trace; pass trace=True")
        accesses = list(map(accesses_dmem, unpack(image.imem)))
        addresses, cycle = iter(run.addresses), 0
        first = len(run.changes) - run.instructions  # Those below 0 were not kept.
        for kept, (pc, cost) in enumerate(zip(run.pcs, run.costs, strict=True), first):
            address = next(addresses) if accesses[pc // 4] else None
            if kept >= 0:
                line = image.instruction(pc // 4)
                yield TraceLine(cycle, pc, line.origin, line.text, address, dict(run.changes[kept]))
            cycle += cost


class Fault(KplusError):
    """A program broke one of OTBN's rules, or reached its limit. `simulation` is the run so far."""

    def __init__(self, message: str, simulation: Simulation) -> None:
        super().__init__(message)
        self.simulation = simulation

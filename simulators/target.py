"""Calls firmware from Python: on the simulated Earl Grey, or built natively.

Both run in a process of their own, behind simulators/devices/server.h.
"""

import collections
import json
import random
import struct
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from kplus.gen.errors import KplusError
from kplus.simulators.model import OtbnMemory, OtbnRun
from kplus.simulators.otbnsim import Otbnsim
from kplus.simulators.verilated import build_simulator
from kplus.toolchain.program import Program, read_program

CYCLE_LIMIT = 100_000_000
SRAM_END = 0x1002_0000
# The app that the taped-out ROM leaves in OTBN: its extents, and the instruction by which
# firmware knows it, with its address.
BOOT_APP_CODE_BYTES, BOOT_APP_DATA_BYTES = 4128, 224
BOOT_APP_PROBE = 0x888, 0xC1FA387B


class TargetError(KplusError):
    """The firmware trapped, ran away or broke one of the chip's rules."""


class Buffer(NamedTuple):
    address: int
    size: int


# A symbol stands for its address, bytes for a new buffer that holds them, and None for NULL.
Argument = int | str | bytes | Buffer | None


class Target:
    pointer = "Q"  # For `struct`.

    def __init__(self, program: Path, wrapper: Sequence[str] = ()) -> None:
        """A native build, run under `wrapper` if there is one."""
        self.program = read_program(program)
        self._spawn([*wrapper, program])

    def _spawn(self, command: Sequence[str | Path]) -> None:
        self.console: Callable[[bytes], object] = bytes
        self.otbnsim_runs = 0
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.communicate()

    def request(self, *words: object, data: bytes = b"") -> Any:
        to, answers = self._process.stdin, self._process.stdout
        assert to and answers
        to.write(" ".join(map(str, words)).encode() + b"\n" + data)
        bulk = None
        while True:
            to.flush()
            line = answers.readline()
            if not line:
                raise TargetError(f"the simulation ended with status {self._process.wait()}")
            match json.loads(line):
                case "bytes", size:
                    bulk = answers.read(size)
                case "console", byte:
                    self.console(bytes([byte]))
                case "execute", _:
                    assert bulk
                    to.write(self._run_otbnsim(OtbnMemory.from_buffer_copy(bulk)))
                    bulk = None
                case "failure", message:
                    raise TargetError(message)
                case _, answer:
                    return answer if bulk is None else bulk

    def _run_otbnsim(self, memory: OtbnMemory) -> bytes:
        self.otbnsim_runs += 1
        otbnsim = Otbnsim(self.otbnsim_runs)
        otbnsim.load_imem(bytes(memory.imem)[: 4 * (bytes(memory.imem_valid) + b"\0").index(0)])
        words = zip(struct.iter_unpack("<I", memory.dmem), memory.dmem_valid, strict=True)
        otbnsim.dmem = [word if valid else None for (word,), valid in words]
        run = otbnsim.execute()
        for i, word in enumerate(otbnsim.dmem):
            if word is not None:
                memory.put("dmem", 4 * i, word.to_bytes(4, "little"))
        return bytes(memory) + bytes(OtbnRun(run.cycles, run.instructions, run.err_bits))

    def __getitem__(self, variable: str) -> int:
        """A counter or a setting of simulators/devices/."""
        return int(self.request("get", variable))

    def __setitem__(self, variable: str, value: int) -> None:
        self.request("set", variable, value)

    def allocate(self, contents: bytes | int) -> Buffer:
        """A buffer with these bytes, or with so many of 0xa5. `free` ends them all."""
        data = b"\xa5" * contents if isinstance(contents, int) else contents
        buffer = Buffer(self.request("allocate", len(data)), len(data))
        self.write(buffer.address, data)
        return buffer

    def free(self) -> None:
        self.request("free")

    def write(self, address: int, data: bytes) -> None:
        self.request("write", address, len(data), data=data)

    def read(self, buffer: Buffer) -> bytes:
        return bytes(self.request("read", *buffer))

    def word(self, argument: Argument) -> int:
        match argument:
            case str():
                return self.program.symbols[argument]
            case bytes():
                return self.allocate(argument).address
            case Buffer():
                return argument.address
        return argument or 0

    def structure(self, *members: Argument) -> Buffer:
        """A struct whose members all have the size of a pointer, or are padded to it."""
        return self.allocate(
            struct.pack(f"<{len(members)}{self.pointer}", *map(self.word, members))
        )

    def call(self, function: int | str, *arguments: Argument) -> int:
        return int(self.request("call", *map(self.word, (function, *arguments))))

    def use_otbnsim(self) -> None:
        self.request("otbnsim")

    def otbn_memory(self) -> OtbnMemory:
        return OtbnMemory.from_buffer_copy(self.request("peek"))

    def load_boot_app(self, code_bytes: int = BOOT_APP_CODE_BYTES) -> None:
        """Leaves in OTBN only words that stand in for the taped-out app, or one of another size."""
        memory = OtbnMemory()
        for name, size in (("imem", code_bytes), ("dmem", BOOT_APP_DATA_BYTES)):
            memory.put(name, 0, random.Random(name).randbytes(size))
        if code_bytes == BOOT_APP_CODE_BYTES:
            address, instruction = BOOT_APP_PROBE
            memory.put("imem", address, instruction.to_bytes(4, "little"))
        self.request("poke", data=bytes(memory))


class EarlGrey(Target):
    """Firmware on Ibex's RTL. After a call, self["cycles"] and self["stack_bytes"] are its own."""

    pointer = "I"

    def __init__(self, program: Path) -> None:
        self.program = Program(program)
        if not self.program.is_rv32:
            raise KplusError(f"{program}: not a linked program for 32-bit RISC-V")
        simulator = build_simulator()
        self._spawn([simulator / "earlgrey"])
        self["limit"] = CYCLE_LIMIT
        self["heap"] = self.program.symbols.get("_bss_end", self["heap"])
        for address, data in read_program(simulator / "rom.elf").segments + self.program.segments:
            try:
                self.write(address, data)
            except TargetError:
                self.__exit__()
                raise KplusError(
                    f"{program}: {len(data):,} bytes at {address:#x} fit neither flash nor SRAM"
                ) from None

    def profile(self) -> collections.Counter[str]:
        """Cycles by function since the last time, while self["profiling"] was set."""
        cycles: collections.Counter[str] = collections.Counter()
        for address, count in self.request("profile").items():
            cycles[self.program.function_at(int(address))] += count
        return cycles

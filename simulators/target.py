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
from kplus.simulators.artefacts import rom, simulator
from kplus.simulators.model import OtbnMemory, OtbnRun
from kplus.simulators.otbnsim import Otbnsim
from kplus.toolchain.artefacts import interface
from kplus.toolchain.elf import read_built_elf, read_elf

CYCLE_LIMIT = 100_000_000
# The instruction by which firmware knows the app that the taped-out ROM leaves, with its address.
BOOT_APP_PROBE = 0x888, 0xC1FA387B


class TargetError(KplusError):
    """The firmware trapped, ran away or broke one of the chip's rules."""


class Buffer(NamedTuple):
    address: int
    size: int


# A symbol stands for its address, bytes for a new buffer that holds them, and None for NULL.
Argument = int | str | bytes | Buffer | None


class Target:
    def __init__(self, program: Path, wrapper: Sequence[str] = ()) -> None:
        """A native build, run under `wrapper` if there is one."""
        self.program, self.interface = read_built_elf(program), interface("fast")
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
        return bytes(memory) + bytes(
            OtbnRun(run.cycles, run.instructions, run.err_bits, run.stop_pc, run.runaway)
        )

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

    def pack(self, typedef: str, *first: Argument, **named: Argument) -> bytes:
        """A struct of the C API, as this target lays it out.

        As in a C initialiser, members are given in order or by name, and the rest are zero.
        """
        layout = self.interface.structs[typedef]
        members = dict(zip(list(layout.members)[: len(first)], first, strict=True)) | named
        return layout.pack({name: self.word(member) for name, member in members.items()})

    def structure(self, typedef: str, *first: Argument, **named: Argument) -> Buffer:
        """A new buffer with such a struct."""
        return self.allocate(self.pack(typedef, *first, **named))

    def room_for(self, typedef: str, count: int = 1) -> Buffer:
        """A new buffer for `count` structs that are not initialised."""
        return self.allocate(count * self.interface.structs[typedef].size)

    def call(self, function: int | str, *arguments: Argument) -> int:
        return int(self.request("call", *map(self.word, (function, *arguments))))

    def use_otbnsim(self) -> None:
        self.request("otbnsim")

    def otbn_memory(self) -> OtbnMemory:
        return OtbnMemory.from_buffer_copy(self.request("peek"))

    def load_boot_app(self, code_bytes: int | None = None) -> None:
        """Leaves in OTBN only words that stand in for the taped-out app, or one of another size."""
        constants, memory = self.interface.constants, OtbnMemory()
        taped_out = constants["KPLUS_BOOT_APP_IMEM_BYTES"]
        sizes = {"imem": code_bytes or taped_out, "dmem": constants["KPLUS_BOOT_APP_DMEM_BYTES"]}
        for name, size in sizes.items():
            memory.put(name, 0, random.Random(name).randbytes(size))
        if sizes["imem"] == taped_out:
            address, instruction = BOOT_APP_PROBE
            memory.put("imem", address, instruction.to_bytes(4, "little"))
        self.request("poke", data=bytes(memory))


class EarlGrey(Target):
    """Firmware on Ibex's RTL. After a call, self["cycles"] and self["stack_bytes"] are its own."""

    def __init__(self, program: Path) -> None:
        self.program = read_elf(program)
        if not self.program.is_rv32:
            raise KplusError(f"{program}: not a linked program for 32-bit RISC-V")
        self.interface = interface("ibex")
        self._spawn([simulator()])
        self["limit"] = CYCLE_LIMIT
        self["heap"] = self.program.symbols.get("_bss_end", self["heap"])
        for address, data in read_built_elf(rom()).segments + self.program.segments:
            try:
                self.write(address, data)
            except TargetError:
                self.__exit__()
                raise KplusError(
                    f"{program}: {len(data):,} bytes at {address:#x} fit neither flash nor SRAM"
                ) from None

    @property
    def sram_end(self) -> int:
        """The stack grows down from here."""
        return self.interface.constants["SIM_SRAM"] + self.interface.constants["SIM_SRAM_BYTES"]

    def profile(self) -> collections.Counter[str]:
        """Cycles by function since the last time, while self["profiling"] was set."""
        cycles: collections.Counter[str] = collections.Counter()
        for address, count in self.request("profile").items():
            cycles[self.program.function_at(int(address))] += count
        return cycles

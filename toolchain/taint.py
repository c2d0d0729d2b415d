"""Proves that an image has one path, and one set of addresses, whatever its data.

The analysis runs the image on public values alone. The mode word is public. Everything else is
tainted: DMEM, every WDR, flag and CSR, and each GPR until it is computed from public values. If
no tainted value reaches a branch, a loop count, an address or a register index, the one path
walked here is the path of every run, and its length is the run's INSN_CNT.
"""

import operator
import struct
from collections.abc import Callable, Iterator

from kplus.gen.errors import KplusError
from kplus.toolchain.images import Image

_LIMIT = 1_000_000
_MASK = 2**32 - 1
_ALU: dict[tuple[int, int], Callable[[int, int], int]] = {
    (0, 0): operator.add,
    (0, 1): operator.sub,
    (1, 0): lambda a, b: a << b % 32,
    (4, 0): operator.xor,
    (5, 0): lambda a, b: a >> b % 32,
    (5, 1): lambda a, b: _signed(a, 32) >> b % 32,
    (6, 0): operator.or_,
    (7, 0): operator.and_,
}


class Leak(KplusError):
    """A value that may be secret decides what OTBN does next, or where."""


def _signed(value: int, bits: int) -> int:
    return value - (value >> bits - 1 << bits)


class _Walk:
    def __init__(self, image: Image, mode: str | None) -> None:
        self.image = image
        self.code = [word for (word,) in struct.iter_unpack("<I", image.imem)]
        self.public = {image.symbols["mode"]: image.modes[mode]} if mode else {}
        self.gprs: list[int | None] = [0, *[None] * 31]  # None is tainted.
        self.calls: list[int | None] = []
        self.loops: list[list[int]] = []  # First and last instruction, and passes left.
        self.pc = 0

    def bits(self, *ranges: tuple[int, int]) -> int:
        value = 0
        for high, low in ranges:
            width = high - low + 1
            value = value << width | self.code[self.pc] >> low & 2**width - 1
        return value

    def read(self, n: int) -> int | None:
        return self.calls.pop() if n == 1 else self.gprs[n]

    def write(self, n: int, value: int | None) -> None:
        value = None if value is None else value & _MASK
        if n == 1:
            self.calls.append(value)
        elif n:
            self.gprs[n] = value

    def need(self, n: int, use: str) -> int:
        value = self.read(n)
        if value is None:
            line = self.image.listing[self.pc]
            raise Leak(f"{line.origin}: {line.text}: x{n} may be secret, and is {use}")
        return value

    def overwrite(self, address: int, size: int) -> None:
        self.public = {at: x for at, x in self.public.items() if not 0 <= at - address < size}

    def step(self) -> int:
        """Follows one instruction, and returns the next one's number."""
        word = self.code[self.pc]
        opcode, function = word & 0x7F, word >> 12 & 7
        rd, rs1, rs2, immediate = word >> 7 & 31, word >> 15 & 31, word >> 20 & 31, word >> 20
        if opcode in (0x13, 0x33):
            a, b = self.read(rs1), self.read(rs2) if opcode == 0x33 else _signed(immediate, 12)
            variant = word >> 30 & 1 if opcode == 0x33 or function == 5 else 0
            self.write(rd, None if a is None or b is None else _ALU[function, variant](a, b))
        elif opcode == 0x37:
            self.write(rd, word & ~0xFFF)
        elif opcode == 0x03:
            self.write(rd, self.public.get(self.need(rs1, "an address") + _signed(immediate, 12)))
        elif opcode == 0x23:
            offset = _signed(self.bits((31, 25), (11, 7)), 12)
            self.overwrite(self.need(rs1, "an address") + offset, 4)
        elif opcode == 0x63:
            if (self.need(rs1, "branched on") == self.need(rs2, "branched on")) != function:
                return self.pc + _signed(self.bits((31, 31), (7, 7), (30, 25), (11, 9)), 11)
        elif opcode == 0x6F:
            self.write(rd, 4 * self.pc + 4)
            return self.pc + _signed(self.bits((31, 31), (19, 12), (20, 20), (30, 22)), 19)
        elif opcode == 0x67:
            target = self.need(rs1, "a jump's target") + _signed(immediate, 12)
            self.write(rd, 4 * self.pc + 4)
            return target // 4
        elif opcode == 0x73:
            self.write(rd, None)
        elif opcode == 0x7B and function < 2:
            count = rs1 << 5 | rd if function else self.need(rs1, "a loop count")
            self.loops.append([self.pc + 1, self.pc + 1 + immediate, count])
        elif opcode == 0x0B and (function in (4, 5) or (function == 6 and word >> 31)):
            move = function == 6
            source = self.need(rs1, "a register index" if move else "an address")
            index = self.need(rs2, "a register index")
            if function == 5:
                self.overwrite(source + 32 * _signed(self.bits((11, 9), (31, 25)), 10), 32)
            if word >> 7 & 1:
                self.write(rs2, index + 1)
            if word >> (9 if move else 8) & 1:
                self.write(rs1, source + (1 if move else 32))
        if self.loops and self.loops[-1][1] == self.pc:
            self.loops[-1][2] -= 1
            if self.loops[-1][2]:
                return self.loops[-1][0]
            self.loops.pop()
        return self.pc + 1

    def __iter__(self) -> Iterator[int]:
        for _ in range(_LIMIT):
            yield self.pc
            if self.code[self.pc] == 0x73:
                return
            self.pc = self.step()
        raise KplusError(f"{self.image.name} does not end within {_LIMIT:,} instructions")


def only_path(image: Image, mode: str | None = None) -> list[int]:
    """The IMEM words that every run in this mode executes, in order. Raises Leak if they vary."""
    return list(_Walk(image, mode))

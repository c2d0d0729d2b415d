"""Proves that an image has one path, and one set of addresses, whatever its data.

The analysis runs the image on public values alone. The mode word is public, and so is whatever the
caller declares. Everything else is tainted: every WDR, flag and CSR, and each GPR or word of DMEM
until it is computed from public values. If no tainted value reaches a branch, a loop count, an
address or a register index, the one path walked here is the path of every run, and its length is
the run's INSN_CNT.
"""

import operator
import struct
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from kplus.gen.errors import KplusError
from kplus.gen.lanes import WORD_BYTES
from kplus.toolchain.encoding import (
    ECALL,
    RET,
    Alu,
    Branch,
    Field,
    Loop,
    Opcode,
    Transfer,
    Word,
    signed,
)
from kplus.toolchain.images import Image
from kplus.toolchain.listing import Instruction

_MASK = 2**32 - 1
_CALL_STACK = 1  # Reading x1 pops a return address, and writing it pushes one.

# By the function, and by whether the instruction is its alternative form.
_ALU: dict[tuple[int, bool], Callable[[int, int], int]] = {
    (Alu.ADD_OR_SUBTRACT, False): operator.add,
    (Alu.ADD_OR_SUBTRACT, True): operator.sub,
    (Alu.SHIFT_LEFT, False): lambda a, b: a << b % 32,
    (Alu.XOR, False): operator.xor,
    (Alu.SHIFT_RIGHT, False): lambda a, b: a >> b % 32,
    (Alu.SHIFT_RIGHT, True): lambda a, b: signed(a, 32) >> b % 32,
    (Alu.OR, False): operator.or_,
    (Alu.AND, False): operator.and_,
}


class Leak(KplusError):
    """A value that may be secret decides what OTBN does next, or where."""


@dataclass(frozen=True)
class Scope:
    """What an analysis covers, if not a whole image whose only public input is its mode."""

    dmem: Mapping[int, int] = field(default_factory=dict)  # Public words, by address.
    gprs: Mapping[int, int] = field(default_factory=dict)  # Public GPRs, by number.
    routine: int | None = None  # The address of a routine, which is followed up to its `ret`.
    limit: int = 1_000_000  # Instructions.


@dataclass
class _OpenLoop:
    first: int  # The body's first and last instruction.
    last: int
    passes_left: int


class _Walk:
    """The public part of OTBN's state. A value of None is tainted, and `pc` counts instructions."""

    def __init__(self, image: Image, mode: str | None, scope: Scope) -> None:
        self.image, self.scope = image, scope
        self.code = [Word(bits) for (bits,) in struct.iter_unpack("<I", image.imem)]
        self.public_dmem: dict[int, int | None] = dict(scope.dmem)
        if mode:
            self.public_dmem[image.symbols["mode"]] = image.modes[mode]
        self.gprs: list[int | None] = [0, *map(scope.gprs.get, range(1, 32))]
        self.calls: list[int | None] = []
        self.loops: list[_OpenLoop] = []
        self.pc = (scope.routine or 0) // 4
        self.has_popped = False  # An instruction pops at most once, however often it reads x1.

    @property
    def word(self) -> Word:
        return self.code[self.pc]

    @property
    def place(self) -> Instruction:
        return self.image.instruction(self.pc)

    def read(self, operand: Field) -> int | None:
        n = self.word[operand]
        if n == _CALL_STACK and not self.has_popped:
            if not self.calls:
                raise KplusError(f"{self.place}: the call stack is empty")
            self.gprs[n], self.has_popped = self.calls.pop(), True
        return self.gprs[n]

    def write(self, operand: Field, value: int | None) -> None:
        n = self.word[operand]
        value = None if value is None else value & _MASK
        if n == _CALL_STACK:
            self.calls.append(value)
        elif n:
            self.gprs[n] = value

    def need(self, operand: Field, use: str) -> int:
        """Reads a GPR that must be public, because of this use."""
        value = self.read(operand)
        if value is None:
            raise Leak(f"{self.place}: x{self.word[operand]} may be secret, and is {use}")
        return value

    def taint_wide_word(self, address: int) -> None:
        for at in range(address, address + WORD_BYTES, 4):
            self.public_dmem.pop(at & _MASK, None)

    def compute(self, has_immediate: bool) -> None:
        word, function = self.word, self.word[Field.FUNCTION]
        a = self.read(Field.SOURCE_1)
        b = word.signed(Field.IMMEDIATE) if has_immediate else self.read(Field.SOURCE_2)
        # Except in a shift, the bit that would choose the alternative is part of the immediate.
        has_alternative = not has_immediate or function == Alu.SHIFT_RIGHT
        operation = _ALU.get((function, has_alternative and bool(word[Field.ALTERNATIVE])))
        if operation is None:
            raise KplusError(f"{self.place}: OTBN has no such instruction")
        self.write(Field.DESTINATION, None if a is None or b is None else operation(a, b))

    def open_loop(self, count: int) -> None:
        first = self.pc + 1
        self.loops.append(_OpenLoop(first, first + self.word[Field.LOOP_LAST], count))

    def load_or_store_wide(self, is_store: bool) -> None:
        word = self.word
        address = self.need(Field.SOURCE_1, "an address")
        index = self.need(Field.SOURCE_2, "a register index")
        if is_store:
            self.taint_wide_word(address + WORD_BYTES * word.signed(Field.WIDE_OFFSET))
        if word[Field.INCREMENT_INDEX]:
            self.write(Field.SOURCE_2, index + 1)
        if word[Field.INCREMENT_ADDRESS]:
            self.write(Field.SOURCE_1, address + WORD_BYTES)

    def move_indirectly(self) -> None:
        source = self.need(Field.SOURCE_1, "a register index")
        destination = self.need(Field.SOURCE_2, "a register index")
        if self.word[Field.INCREMENT_INDEX]:
            self.write(Field.SOURCE_2, destination + 1)
        if self.word[Field.INCREMENT_MOVR_SOURCE]:
            self.write(Field.SOURCE_1, source + 1)

    def step(self) -> int:
        """Follows one instruction, and returns the next one's number."""
        word = self.word
        self.has_popped = False
        return_address = 4 * (self.pc + 1)
        match word.kind:
            case Opcode.ALU_IMMEDIATE, _:
                self.compute(has_immediate=True)
            case Opcode.ALU_REGISTER, _:
                self.compute(has_immediate=False)
            case Opcode.LUI, _:
                self.write(Field.DESTINATION, word[Field.UPPER_IMMEDIATE] << 12)
            case Opcode.LW, _:
                address = self.need(Field.SOURCE_1, "an address") + word.signed(Field.IMMEDIATE)
                self.write(Field.DESTINATION, self.public_dmem.get(address & _MASK))
            case Opcode.SW, _:
                address = self.need(Field.SOURCE_1, "an address") + word.signed(Field.STORE_OFFSET)
                self.public_dmem[address & _MASK] = self.read(Field.SOURCE_2)
            case Opcode.BRANCH, condition:
                a = self.need(Field.SOURCE_1, "branched on")
                b = self.need(Field.SOURCE_2, "branched on")
                if condition == (Branch.EQUAL if a == b else Branch.NOT_EQUAL):
                    return self.pc + word.signed(Field.BRANCH_OFFSET)
            case Opcode.JAL, _:
                self.write(Field.DESTINATION, return_address)
                return self.pc + word.signed(Field.JUMP_OFFSET)
            case Opcode.JALR, _:
                target = self.need(Field.SOURCE_1, "a jump's target") + word.signed(Field.IMMEDIATE)
                self.write(Field.DESTINATION, return_address)
                return target // 4
            case Opcode.SYSTEM, _:
                self.read(Field.SOURCE_1)
                self.write(Field.DESTINATION, None)  # Every CSR is tainted.
            case Opcode.LOOP_OR_WIDE_LOGIC, Loop.LOOP:
                self.open_loop(self.need(Field.SOURCE_1, "a loop count"))
            case Opcode.LOOP_OR_WIDE_LOGIC, Loop.LOOPI:
                self.open_loop(word[Field.LOOPI_COUNT])
            case Opcode.WIDE_TRANSFER, Transfer.BN_LID:
                self.load_or_store_wide(is_store=False)
            case Opcode.WIDE_TRANSFER, Transfer.BN_SID:
                self.load_or_store_wide(is_store=True)
            case Opcode.WIDE_TRANSFER, Transfer.BN_MOV_OR_MOVR if word[Field.INDIRECT]:
                self.move_indirectly()
        # Any other instruction touches only WDRs, flags and special registers, which stay tainted.
        return self.next_in_line()

    def next_in_line(self) -> int:
        """The instruction that follows this one if it does not jump: a loop may start again."""
        if self.loops and self.loops[-1].last == self.pc:
            self.loops[-1].passes_left -= 1
            if self.loops[-1].passes_left:
                return self.loops[-1].first
            self.loops.pop()
        return self.pc + 1

    def __iter__(self) -> Iterator[int]:
        for _ in range(self.scope.limit):
            yield self.pc
            returns = self.scope.routine is not None and not self.calls and self.word.bits == RET
            if returns or self.word.bits == ECALL:
                return
            following = self.step()
            if not 0 <= following < len(self.code):
                raise KplusError(f"{self.place}: the path leaves the program before an ecall")
            self.pc = following
        raise KplusError(f"{self.place}: still running after {self.scope.limit:,} instructions")


def only_path(image: Image, mode: str | None = None, scope: Scope | None = None) -> list[int]:
    """The IMEM words that every run in this mode executes, in order. Raises Leak if they vary."""
    return list(_Walk(image, mode, scope or Scope()))

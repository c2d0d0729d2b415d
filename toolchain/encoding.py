"""The fields of an OTBN instruction word, as far as the analysis of control flow needs them."""

import enum
import functools
from dataclasses import dataclass


class Opcode(enum.IntEnum):
    """Those that may read or write a GPR. The others only compute on WDRs."""

    LW = 0x03
    WIDE_TRANSFER = 0x0B  # Moves between WDRs, DMEM and the special registers; also compares.
    ALU_IMMEDIATE = 0x13
    SW = 0x23
    ALU_REGISTER = 0x33
    LUI = 0x37
    BRANCH = 0x63
    JALR = 0x67
    JAL = 0x6F
    SYSTEM = 0x73  # ecall, and access to the CSRs.
    LOOP_OR_WIDE_LOGIC = 0x7B


# The values of Field.FUNCTION, under each opcode.


class Alu(enum.IntEnum):
    ADD_OR_SUBTRACT = 0
    SHIFT_LEFT = 1
    XOR = 4
    SHIFT_RIGHT = 5
    OR = 6
    AND = 7


class Branch(enum.IntEnum):
    EQUAL = 0
    NOT_EQUAL = 1


class Loop(enum.IntEnum):
    LOOP = 0
    LOOPI = 1


class Transfer(enum.IntEnum):
    BN_LID = 4
    BN_SID = 5
    BN_MOV_OR_MOVR = 6


ECALL = Opcode.SYSTEM.value  # The whole word: all its other fields are zero.
RET = 1 << 15 | Opcode.JALR  # jalr x0, x1, 0


class Field(enum.Enum):
    """A field's runs of bits, most significant first. Each run is its highest and lowest bit."""

    OPCODE = ((6, 0),)
    FUNCTION = ((14, 12),)
    # GPRs. bn.lid, bn.sid and bn.movr have the index of a WDR in SOURCE_2.
    DESTINATION = ((11, 7),)
    SOURCE_1 = ((19, 15),)
    SOURCE_2 = ((24, 20),)

    IMMEDIATE = ((31, 20),)
    UPPER_IMMEDIATE = ((31, 12),)
    ALTERNATIVE = ((30, 30),)  # Makes an addition subtract, and a right shift keep the sign.
    STORE_OFFSET = ((31, 25), (11, 7))  # In bytes.
    BRANCH_OFFSET = ((31, 31), (7, 7), (30, 25), (11, 9))  # In instructions.
    JUMP_OFFSET = ((31, 31), (19, 12), (20, 20), (30, 22))  # In instructions.
    LOOP_LAST = IMMEDIATE  # The body's length, less one.
    LOOPI_COUNT = ((19, 15), (11, 7))

    WIDE_OFFSET = ((11, 9), (31, 25))  # In 256-bit words.
    INDIRECT = ((31, 31),)  # Makes bn.mov a bn.movr.
    # The operands that are written with ++.
    INCREMENT_INDEX = ((7, 7),)
    INCREMENT_ADDRESS = ((8, 8),)
    INCREMENT_MOVR_SOURCE = ((9, 9),)


def signed(value: int, bits: int) -> int:
    """The number that these bits stand for in two's complement."""
    return value - (value >> bits - 1 << bits)


@functools.cache
def _extract(bits: int, field: Field) -> tuple[int, int]:
    """The field's value in this instruction, and its width."""
    value = total = 0
    for high, low in field.value:
        width = high - low + 1
        value = value << width | bits >> low & 2**width - 1
        total += width
    return value, total


@dataclass(frozen=True)
class Word:
    """One instruction. `word[field]` is that field as an unsigned number."""

    bits: int

    def __getitem__(self, field: Field) -> int:
        return _extract(self.bits, field)[0]

    @functools.cached_property
    def kind(self) -> tuple[int, int]:
        """The opcode and the function, which tell instructions apart."""
        return self[Field.OPCODE], self[Field.FUNCTION]

    def signed(self, field: Field) -> int:
        return signed(*_extract(self.bits, field))


def accesses_dmem(bits: int) -> bool:
    opcode, function = Word(bits).kind
    is_wide = opcode == Opcode.WIDE_TRANSFER and function in (Transfer.BN_LID, Transfer.BN_SID)
    return is_wide or opcode in (Opcode.LW, Opcode.SW)

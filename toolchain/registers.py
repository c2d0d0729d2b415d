"""OTBN's registers as values for templates. Each prints as the assembly or a comment spells it.

A WDR is one of the 32 wide data registers, of 256 bits. A GPR is one of the 32 general registers.
"""

import operator
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from kplus.gen.errors import KplusError

REGISTERS = 32  # Of each kind.
_LIMBS = 4
_POINTERS = range(1, 5)  # x1 is the call stack, and the routines keep addresses in x2 to x4.


@dataclass(frozen=True)
class Gpr:
    number: int

    def __str__(self) -> str:
        return f"x{self.number}"


@dataclass(frozen=True)
class Limb:
    """A 64-bit quarter of a WDR, which is what the multiplier reads."""

    word: "Wdr"
    place: int

    def __str__(self) -> str:
        return f"{self.word}.{self.place}"


@dataclass(frozen=True)
class Wdr:
    number: int

    def __str__(self) -> str:
        return f"w{self.number}"

    @property
    def index(self) -> Gpr:
        """The GPR that holds this WDR's number, through which bn.lid and bn.sid name it."""
        if self.number in _POINTERS:
            raise KplusError(f"no GPR is kept to name {self}; move it through w0, or w5 to w31")
        return Gpr(self.number)

    @property
    def limbs(self) -> tuple[Limb, ...]:
        return tuple(Limb(self, place) for place in range(_LIMBS))

    def left(self, bits: int) -> str:
        """An instruction's last operand, shifted left on its way in."""
        return f"{self} << {bits}"

    def right(self, bits: int) -> str:
        return f"{self} >> {bits}"


@dataclass(frozen=True)
class Words:
    """WDRs in order. As an integer, the first is the least significant."""

    registers: tuple[Wdr, ...]

    def __iter__(self) -> Iterator[Wdr]:
        return iter(self.registers)

    def __len__(self) -> int:
        return len(self.registers)

    def __getitem__(self, place: int) -> Wdr:
        return self.registers[operator.index(place)]

    def __str__(self) -> str:
        """w5..w7 for neighbours, and otherwise a list such as [w24..w27, w1]."""
        runs: list[list[Wdr]] = []
        for register in self:
            if runs and runs[-1][-1].number + 1 == register.number:
                runs[-1].append(register)
            else:
                runs.append([register])
        parts = [f"{run[0]}..{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
        return parts[0] if len(parts) == 1 else f"[{', '.join(parts)}]"

    def below(self, place: int) -> "Words":
        """The words before this place."""
        return Words(self.registers[:place])

    def starting_at(self, place: int) -> "Words":
        return Words(self.registers[place:])

    def picked(self, places: Iterable[int]) -> "Words":
        """The words at these places, in this order."""
        return Words(tuple(self[place] for place in places))

    @property
    def low(self) -> "Words":
        """The less significant half."""
        return self.below(self._half)

    @property
    def high(self) -> "Words":
        return self.starting_at(self._half)

    @property
    def limbs(self) -> tuple[Limb, ...]:
        return tuple(limb for word in self for limb in word.limbs)

    def limb_of_each(self, place: int) -> tuple[Limb, ...]:
        return tuple(word.limbs[place] for word in self)

    @property
    def _half(self) -> int:
        if len(self) % 2:
            raise KplusError(f"{self} has an odd number of words, so it has no halves")
        return len(self) // 2


@dataclass(frozen=True)
class Element:
    """An integer in unsigned `words`, and a small signed `top` word above them."""

    words: Words
    top: Wdr

    def __iter__(self) -> Iterator[Wdr]:
        return iter((*self.words, self.top))

    def __len__(self) -> int:
        return len(self.words) + 1

    def __str__(self) -> str:
        return str(words(self))

    @property
    def low(self) -> Words:
        """The less significant half of the words."""
        return self.words.low

    @property
    def high(self) -> Words:
        return self.words.high

    @property
    def high_with_top(self) -> "Element":
        """All that lies above `low`."""
        return Element(self.high, self.top)

    @property
    def turned(self) -> "Element":
        """The same registers, with the halves in each other's places."""
        return Element(words(self.high, self.low), self.top)

    @property
    def limbs(self) -> tuple[Limb, ...]:
        """What a product reads. The top must be non-negative, and fit one limb."""
        return (*self.words.limbs, self.top.limbs[0])


@dataclass(frozen=True)
class SignExtended:
    """A signed word as a longer operand. `sign` holds all ones if it is negative, or else zero."""

    word: Wdr
    sign: Wdr

    def __str__(self) -> str:
        return f"signed({self.word})"


@dataclass(frozen=True)
class Spread:
    """32-bit lanes with a limb each: the even lanes in one place, and the odd lanes in another."""

    even: Wdr | Words
    odd: Wdr | Words

    def __str__(self) -> str:
        return f"spread({self.even}, {self.odd})"

    @property
    def limbs(self) -> tuple[Limb, ...]:
        """In the order of the lanes."""
        pairs = zip(self.even.limbs, self.odd.limbs, strict=True)
        return tuple(limb for pair in pairs for limb in pair)


Registers: TypeAlias = "Wdr | Iterable[Registers]"


def words(*parts: Registers) -> Words:
    """Joins WDRs, words, elements and lists of them, in the order given."""
    registers: list[Wdr] = []
    for part in parts:
        if isinstance(part, Wdr):
            registers.append(part)
        elif isinstance(part, Iterable) and not isinstance(part, str):
            registers += words(*part)
        else:
            raise KplusError(f"{part!r} is not a WDR; write its name without quotes, as in w5")
    return Words(tuple(registers))


def span(first: Wdr, last: Wdr) -> Words:
    """The WDRs from one to another, both included."""
    if last.number < first.number:
        raise KplusError(f"there is no span from {first} to {last}")
    return words(Wdr(number) for number in range(first.number, last.number + 1))


def slots(registers: Words, size: int) -> list[Element]:
    """Cuts the registers into elements, each of `size` words and a top."""
    if len(registers) % (size + 1):
        raise KplusError(f"{registers} is not a whole number of elements of {size} words and a top")
    return [
        Element(registers.starting_at(start).below(size), registers[start + size])
        for start in range(0, len(registers), size + 1)
    ]


def padded(operand: "Registers | SignExtended", length: int, zero: Wdr) -> Words:
    """An operand as `length` words. Its sign, or else `zero`, stands for those it lacks."""
    if isinstance(operand, SignExtended):
        given, fill = words(operand.word), operand.sign
    else:
        given, fill = words(operand), zero
    if len(given) > length:
        raise KplusError(f"{given} is longer than the result, of {length} words")
    return words(given, [fill] * (length - len(given)))


# What every template may use of this module, by its name there.
TEMPLATE_NAMES: dict[str, object] = {
    **{str(register): register for register in map(Wdr, range(REGISTERS))},
    **{str(register): register for register in map(Gpr, range(REGISTERS))},
    "element": Element,
    "padded": padded,
    "sign_extended": SignExtended,
    "slots": slots,
    "span": span,
    "spread": Spread,
    "words": words,
}

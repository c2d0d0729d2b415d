"""The three shapes of the ring kernel. All work modulo 2^512 + 1, in blocks of eight elements."""

from dataclasses import dataclass

from kplus.gen.lanes import WORD_BYTES
from kplus.gen.shape import Shape


@dataclass(frozen=True, kw_only=True)
class RingShape(Shape):
    """An operand is n signed lanes of l/2 bits, in two halves of t/2 words each.

    SNORT transposes a half, so that its word r belongs to the packed row P_r. It loads word w to
    place w turned left by `turn` bits, and makes `swaps`. Each of those exchanges fields of some
    size between the words that are some distance apart.
    """

    letter: str
    cost: int  # Of a run with its transfers, roughly and in units of the cheapest.
    turn: int
    swaps: tuple[tuple[int, int], ...]  # The distance, and the bits of a field.
    padded: bool = False  # Whether the upper half of each operand is taken as zero, and not read.

    @property
    def lane_bits(self) -> int:
        """Of an operand's coefficient, and of the result's."""
        return self.l // 2

    @property
    def poly_bytes(self) -> int:
        return self.n * self.lane_bits // 8

    @property
    def operand_lanes(self) -> int:
        """How many coefficients the kernel reads of each operand."""
        return self.n // 2 if self.padded else self.n

    @property
    def places(self) -> list[int]:
        """For each word of a half, in natural order, its place among the words to swap."""
        count = self.packed_rows
        return [(w << self.turn) % count + (w << self.turn) // count for w in range(count)]

    @property
    def swaps_commute(self) -> bool:
        """If so, the transposition is its own inverse."""
        return len({distance for distance, _ in self.swaps}) == len(self.swaps)

    def packed_row_offset(self, r: int) -> int:
        return WORD_BYTES * r


SHAPES = (
    RingShape(
        n=256,
        l=32,
        t=16,
        blocks=2,
        letter="S",
        cost=1,
        turn=1,
        swaps=((1, 128), (1, 16), (2, 32), (4, 64)),
    ),
    RingShape(
        n=512,
        l=32,
        t=32,
        letter="D",
        cost=2,
        turn=0,
        swaps=((8, 128), (4, 64), (2, 32), (1, 16)),
    ),
    RingShape(n=256, l=64, t=32, letter="W", cost=2, turn=3, swaps=((4, 128), (2, 64), (1, 32))),
)

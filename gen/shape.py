"""How a Kronecker+ image cuts a polynomial up, and where the pieces lie in DMEM."""

from dataclasses import dataclass

from kplus.gen.lanes import WORD_BITS, WORD_BYTES

_LANES = 8  # A word has this many lanes of 32 bits.


@dataclass(frozen=True)
class Shape:
    """n coefficients in lanes of l bits, evaluated at t points, which fall into blocks."""

    n: int
    l: int
    t: int
    karatsuba: bool = False  # Whether two elements multiply in three half-size products.
    strided: bool = False  # Whether the host moves packed rows, so that the image has no SNORT.
    blocks: int = 4

    @property
    def bits(self) -> int:
        """An element is a residue modulo 2^bits + 1."""
        return self.l * self.n // self.t

    @property
    def words(self) -> int:
        """The words of an element, without its top."""
        return self.bits // WORD_BITS

    @property
    def block_size(self) -> int:
        """The elements in a block."""
        return self.t // self.blocks

    @property
    def shares_tops(self) -> bool:
        """Whether a stored block ends with one word that has the top of element k in lane 7 - k.

        Otherwise each stored element ends with a word for its own top.
        """
        return self.block_size == _LANES

    @property
    def element_bytes(self) -> int:
        """From one stored element of a block to the next."""
        return WORD_BYTES * (self.words if self.shares_tops else self.words + 1)

    @property
    def tops_offset(self) -> int:
        """Where a stored block's elements end, and its word of tops lies if it has one."""
        return self.block_size * self.element_bytes

    @property
    def block_bytes(self) -> int:
        """From one stored block to the next."""
        return self.tops_offset + (WORD_BYTES if self.shares_tops else 0)

    @property
    def coefficient_stride(self) -> int:
        """In a polynomial of 32-bit words, from one coefficient of a row to that row's next."""
        return 4 * self.t

    @property
    def packed_rows(self) -> int:
        """SNORT packs the t rows in pairs, P_r for r below this."""
        return self.t // 2

    @property
    def packed_word_stride(self) -> int:
        """From one word of a packed row to its next. SNORT leaves a word of each row between."""
        return WORD_BYTES if self.strided else WORD_BYTES * self.packed_rows

    def packed_row_offset(self, r: int) -> int:
        """Where P_r starts. SNORT transposes groups of up to eight rows, which alternate."""
        if self.strided:
            return WORD_BYTES * self.words * r
        groups = max(1, self.packed_rows // _LANES)
        group, place = divmod(r, _LANES)
        return WORD_BYTES * (groups * place + group)

"""How an image holds Kronecker+ elements in registers and in DMEM, for calling its steps alone."""

import struct
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from kplus.api.protocol import unpack
from kplus.checks.routine import DATA, call, to_bytes, to_words
from kplus.gen import model
from kplus.gen.lanes import WORD_BITS, WORD_BYTES
from kplus.gen.polymul import BasePlan
from kplus.gen.ring import Poly
from kplus.gen.rings.kernel import KernelPlan
from kplus.simulators.machine import Machine
from kplus.toolchain.artefacts import build_image

Elements = list[int]
AnyPlan = TypeVar("AnyPlan", bound=BasePlan[Any] | KernelPlan)


class Layout(Generic[AnyPlan]):
    """Elements are Python integers, top included."""

    def __init__(self, image: str, plan: AnyPlan) -> None:
        self.image, self.plan, self.p = image, plan, plan.parameters
        self.ring, self.shape = plan.ring, plan.shape

    def words(self, element: int) -> list[int]:
        return [element >> WORD_BITS * k for k in range(self.shape.words + 1)]

    def element(self, words: Sequence[int]) -> int:
        return int.from_bytes(to_bytes(words), "little", signed=True)

    def call(
        self, machine: Machine, routine: str, slots: Sequence[int] = (), **more: Any
    ) -> Elements:
        words = [word for element in slots for word in self.words(element)]
        wdrs = call(machine, build_image(self.image), routine, dict(enumerate(words, 5)), **more)
        size = self.shape.words + 1
        return [self.element(wdrs[n : n + size]) for n in range(5, 32, size)]

    def stored(self, elements: Elements, offset: int = 0) -> bytes:
        """Whole blocks, as DMEM holds them. `offset` is added to the tops that share a word."""
        if not self.shape.shares_tops:
            return to_bytes([word for element in elements for word in self.words(element)])
        data, size = b"", self.shape.block_size
        for block in (elements[i : i + size] for i in range(0, len(elements), size)):
            data += to_bytes([word for element in block for word in self.words(element)[:-1]])
            data += struct.pack("<8I", *((x >> self.shape.bits) + offset for x in reversed(block)))
        return data

    def fetched(self, machine: Machine, offset: int = 0) -> Elements:
        """The block at DATA, stored as by `stored`."""
        shape, block = self.shape, machine.fetch(DATA, self.shape.block_bytes)
        starts = range(0, shape.tops_offset, shape.element_bytes)
        elements = [to_words(block[start : start + shape.element_bytes]) for start in starts]
        if shape.shares_tops:
            for words, top in zip(
                elements, reversed(unpack(block[shape.tops_offset :])), strict=True
            ):
                words.append(top - offset)
        return list(map(self.element, elements))

    def residues(self, elements: Sequence[int], factor: int = 1) -> Elements:
        return [x * factor % self.p.modulus for x in elements]

    def positive(self, elements: Elements) -> Elements:
        return self.residues([x for x in elements if 0 <= x >> self.p.bits < 2**10])

    def power(self, exponent: int) -> int:
        return int(pow(2, exponent % (2 * self.p.bits), self.p.modulus))

    def snorted(self, poly: Poly) -> bytes:
        shape, rows = self.shape, model.snort(self.p, poly)
        data = bytearray(self.ring.poly_bytes)
        for r in range(shape.packed_rows):
            packed = self.words(rows[r] + (rows[r + shape.packed_rows] << 32))[:-1]
            for k, word in enumerate(packed):
                start = shape.packed_row_offset(r) + k * shape.packed_word_stride
                data[start : start + WORD_BYTES] = to_bytes([word])
        return bytes(data)

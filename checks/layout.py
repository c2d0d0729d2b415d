"""How an image holds Kronecker+ elements in registers and in DMEM, for calling its steps alone."""

from collections.abc import Sequence
from typing import Any

from kplus.checks.products import Poly, pack, unpack
from kplus.checks.routine import DATA, call, to_bytes, to_words
from kplus.gen import model, polymul
from kplus.simulators.machine import Machine
from kplus.toolchain.images import build_image

Elements = list[int]


class Layout:
    """Elements are Python integers, top included."""

    def __init__(self, image: str, plan: polymul.Plan) -> None:
        self.image, self.plan, self.p = image, plan, plan.parameters
        self.wide = plan.t == 8

    def words(self, element: int) -> list[int]:
        return [element >> 256 * k for k in range(self.plan.words + 1)]

    def element(self, words: Sequence[int]) -> int:
        return int.from_bytes(to_bytes(words), "little", signed=True)

    def call(
        self, machine: Machine, routine: str, slots: Sequence[int] = (), **more: Any
    ) -> Elements:
        words = [word for element in slots for word in self.words(element)]
        wdrs = call(machine, build_image(self.image), routine, dict(enumerate(words, 5)), **more)
        size = self.plan.words + 1
        return [self.element(wdrs[n : n + size]) for n in range(5, 32, size)]

    def stored(self, elements: Elements, offset: int = 0) -> bytes:
        if self.wide:
            return to_bytes([word for element in elements for word in self.words(element)])
        blocks = [elements[i : i + 8] for i in range(0, len(elements), 8)]
        return b"".join(
            b"".join(to_bytes(self.words(x)[:2]) for x in block)
            + pack([(x >> 512) + offset for x in reversed(block)])
            for block in blocks
        )

    def fetched(self, machine: Machine, blocks: int, offset: int = 0) -> Elements:
        size = 18 if self.wide else 17
        words = to_words(machine.fetch(DATA, 32 * size * blocks))
        if self.wide:
            return [self.element(words[n : n + 9]) for n in range(0, len(words), 9)]
        return [
            self.element([*words[n + 2 * k : n + 2 * k + 2], top - offset])
            for n in range(0, len(words), size)
            for k, top in enumerate(reversed(unpack(to_bytes(words[n + 16 : n + 17]))))
        ]

    def residues(self, elements: Sequence[int], factor: int = 1) -> Elements:
        return [x * factor % self.p.modulus for x in elements]

    def positive(self, elements: Elements) -> Elements:
        return self.residues([x for x in elements if 0 <= x >> self.p.bits < 2**10])

    def power(self, exponent: int) -> int:
        return int(pow(2, exponent % (2 * self.p.bits), self.p.modulus))

    def snorted(self, poly: Poly) -> bytes:
        rows, half = model.snort(self.p, poly), self.p.t // 2
        packed = [self.words(rows[r] + (rows[r + half] << 32)) for r in range(half)]
        order = sorted(range(half), key=lambda r: (r % 8, r // 8))
        return to_bytes([packed[r][k] for k in range(self.plan.words) for r in order])

"""Each step routine of the strided product alone, over all that its contract allows."""

import functools
import random
from collections.abc import Iterator, Sequence
from typing import Any

from kplus.api.protocol import unpack
from kplus.checks.kernel import Kernel
from kplus.checks.kernels.steps import Steps
from kplus.checks.layout import Elements
from kplus.checks.polynomials import structured_poly
from kplus.checks.routine import DATA, to_bytes, to_words
from kplus.gen.lanes import WORD_BITS
from kplus.gen.registry import Entry
from kplus.gen.ring import Poly
from kplus.gen.strided import StridedPlan
from kplus.simulators.machine import Machine


class _StridedSteps(Steps[StridedPlan[Any]]):
    def __init__(self, entry: Entry, plan: StridedPlan[Any]) -> None:
        super().__init__(entry.name, plan)
        self.order = entry.order

    def flagged(self, elements: Sequence[int], flags: Sequence[bool]) -> bytes:
        """One block as DMEM holds it: the elements without their tops, and a word of flags."""
        words = [word for x in elements for word in self.words(x)[:-1]]
        return to_bytes([*words, sum(flag << WORD_BITS - 1 - k for k, flag in enumerate(flags))])

    def fetched_with_flags(self, machine: Machine) -> Iterator[tuple[int, int]]:
        """Each element of the block at DATA, and its flag."""
        *words, flags = to_words(machine.fetch(DATA, self.shape.block_bytes))
        for k in range(self.shape.block_size):
            yield self.element([*words[2 * k : 2 * k + 2], 0]), flags >> WORD_BITS - 1 - k & 1

    def rows(self, rng: random.Random) -> Poly:
        if rng.randrange(4) == 0:
            return structured_poly(self.ring, rng)
        digits = (0, 0, 1, 1, 0xFFFF, 0xFFFF, 0x10000, 0xFFFE, self.ring.q - 1)
        return rng.choices(rng.sample(digits, rng.randint(1, 3)), k=self.ring.n)

    def factors(self, count: int, rng: random.Random) -> Elements:
        """Transformed elements. Half are -1, which is the exception, or lie next to it."""
        top = self.plan.product_top
        return [
            rng.choice((x, rng.randint(1, top) * self.p.modulus - rng.choice((0, 1, 1, 2))))
            for x in self.elements(count, 0, top, rng)
        ]

    def forward(self, m: int, machine: Machine, poly: Poly) -> Elements:
        machine.store(DATA, self.snorted(poly))
        return self.positive(self.call(machine, f"forward_block_{m}")[:8])

    def store_block(self, machine: Machine, x: Elements) -> Elements:
        self.call(machine, "store_block", x)
        return [self.p.modulus - 1 if flag else y for y, flag in self.fetched_with_flags(machine)]

    def multiply(self, machine: Machine, x: Elements) -> Elements:
        stored = self.residues(x[8:])
        flags = [y == self.p.modulus - 1 for y in stored]
        # The words of an exception have no meaning, so they get some that would show.
        words = [-3 if flag else y for y, flag in zip(stored, flags, strict=True)]
        machine.store(DATA, self.flagged(words, flags))
        products = self.call(machine, "multiply", x[:8])[:8]
        in_bounds = [y for y in products if -1 <= y >> self.p.bits <= self.plan.product_top]
        return self.residues(in_bounds, -1)

    def backward_inner(self, machine: Machine, x: Elements) -> Elements:
        """Place 0 is slot 7, and place k is otherwise slot k - 1."""
        slots = self.call(machine, "backward_inner", x[1:] + x[:1])
        return self.residues([y for y in slots[7:8] + slots[:7] if y >= 0])

    def untwiddle(self, m: int, machine: Machine, x: Elements) -> Elements:
        self.call(machine, f"untwiddle_block_{m}", x[1:] + x[:1])
        # A flag is a top of -1, and 2^bits is -1.
        return self.residues([y + flag for y, flag in self.fetched_with_flags(machine)])

    def finish(self, machine: Machine, poly: Poly) -> Poly:
        # A flagged block has no room for a top of 1 or -2, which these two would need.
        fitting = {self.p.modulus - 1: -1, -self.p.modulus: 0}
        elements = [fitting.get(x, x) for x in self.untwiddled(poly, -self.power(-16))]
        blocks = (elements[i : i + 8] for i in range(0, len(elements), 8))
        machine.store(DATA, b"".join(self.flagged(x, [y < 0 for y in x]) for x in blocks))
        self.call(machine, "finish")
        words = unpack(machine.fetch(DATA, self.ring.poly_bytes))
        return [word for _, word in sorted(zip(self.order, words, strict=True))]

    def kernels(self) -> Iterator[Kernel[Any]]:
        bind, size = functools.partial, self.shape.block_size
        for m in range(self.shape.blocks):
            run, oracle = bind(self.forward, m), bind(self.forward_model, m)
            yield self.kernel(f"forward{m}", run, oracle, self.rows)
            run, oracle = bind(self.untwiddle, m), bind(self.untwiddle_model, m, self.power(-16))
            draw = bind(self.elements, size, 0, self.plan.backward_top)
            yield self.kernel(f"untwiddle{m}", run, oracle, draw)
        yield self.forward_inner_kernel()
        yield self.kernel("store_block", self.store_block, self.residues, bind(self.factors, size))
        draw = bind(self.factors, 2 * size)
        yield self.kernel("multiply", self.multiply, self.multiply_model, draw)
        draw = bind(self.elements, size, -1, self.plan.product_top)
        yield self.kernel("backward_inner", self.backward_inner, self.backward_inner_model, draw)
        yield self.kernel("finish", self.finish, self.finish_model, self.coefficients)


def kernels(entry: Entry, plan: StridedPlan[Any]) -> Iterator[Kernel[Any]]:
    return _StridedSteps(entry, plan).kernels()

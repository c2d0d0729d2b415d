"""Each Kronecker+ step routine alone, against gen/model.py, over all that its contract allows.

A whole product almost never makes a word of all ones or a top of the rare sign. These inputs do.
"""

import functools
import random
from collections.abc import Callable, Iterator
from typing import Any

from kplus.api.protocol import pack, unpack
from kplus.checks.kernel import Kernel
from kplus.checks.layout import AnyPlan, Elements, Layout
from kplus.checks.polynomials import structured_poly
from kplus.checks.routine import DATA, STUB_WORDS, call, to_bytes
from kplus.gen import model
from kplus.gen.polymul import Plan
from kplus.gen.registry import Entry
from kplus.gen.ring import Poly
from kplus.simulators.machine import Machine
from kplus.toolchain.artefacts import build_image

# The point of each slot of a block, in powers of the inner root: before and after `multiply`.
_POINTS = {2: (0, 1), 8: (0, 2, 5, 1, 4, 7, 3, 6)}
_PRODUCT_POINTS = {2: (0, 1), 8: (6, 0, 2, 5, 1, 4, 7, 3)}


class Steps(Layout[AnyPlan]):
    """Inputs for the routines of one image, and what the model says of them."""

    def elements(self, count: int, low: int, high: int, rng: random.Random) -> Elements:
        def word() -> int:
            small = rng.getrandbits(rng.choice((1, 4, 64)))
            return rng.choice((0, -1, small, -small, 2 ** rng.randrange(256), rng.getrandbits(256)))

        def element() -> int:
            words = [word() for _ in range(self.shape.words)]
            top = rng.choice((low, high, max(low, -1), 0, rng.randint(low, high)))
            body = to_bytes(words if rng.randrange(3) else words[:1] * len(words))
            return int.from_bytes(body, "little") + (top << self.p.bits)

        return [element() for _ in range(count)]

    def coefficients(self, rng: random.Random) -> Poly:
        """A product before its reduction."""
        bound = self.plan.reduction.bound
        values = (0, 1, -1, self.ring.q, bound, -bound, rng.randint(-bound, bound))
        return rng.choices(rng.sample(values, rng.randint(1, 3)), k=self.ring.n)

    def forward_model(self, m: int, poly: Poly) -> Elements:
        values = model.transform(self.p, poly)
        return self.residues([values[m + 4 * k] for k in _POINTS[self.shape.block_size]], (-1) ** m)

    def inner_model(self, x: Elements) -> Elements:
        values = model.forward(self.p, x + [0] * (self.p.t - len(x)))
        return [values[4 * k] for k in _POINTS[len(x)]]

    def multiply_model(self, x: Elements) -> Elements:
        return model.multiply(self.p, x[: self.shape.block_size], x[self.shape.block_size :])

    def backward_inner_model(self, x: Elements) -> Elements:
        values = dict(zip(_PRODUCT_POINTS[len(x)], x, strict=True))
        spectrum = [0 if k % 4 else values[k // 4] for k in range(self.p.t)]
        return model.backward(self.p, spectrum)[: len(x)]

    def untwiddle_model(self, m: int, factor: int, x: Elements) -> Elements:
        twiddle = pow(self.p.root, -m, self.p.modulus)
        return self.residues(
            [y * self.p.inverse_weights[i] * twiddle**i for i, y in enumerate(x)], factor
        )

    def untwiddled(self, poly: Poly, factor: int) -> Elements:
        """The untwiddled blocks of a product, times `factor`, with tops of -1 and 0."""
        rng, size, rows = random.Random(sum(poly)), self.shape.block_size, model.snort(self.p, poly)
        count = self.shape.blocks
        shifts = [self.plan.outer_shift + m * 2 * self.p.bits // count for m in range(count)]
        blocks = [
            sum(rows[i + size * s] * self.power(shift * s) for s in range(count))
            for shift in shifts
            for i in range(size)
        ]
        return [
            x + rng.randint(-1, 0) * self.p.modulus for x in self.residues(blocks, size * factor)
        ]

    def finish_model(self, poly: Poly) -> Poly:
        return model.sneeze(self.p, self.residues(model.snort(self.p, poly)))

    def forward_inner_kernel(self) -> Kernel[Any]:
        """For a block of eight elements, which stays in the WDRs."""
        return self.kernel(
            "forward_inner",
            lambda machine, x: self.residues(self.call(machine, "forward_inner", x)[:8]),
            self.inner_model,
            functools.partial(self.elements, self.shape.block_size, -2, 1),
        )

    def kernel(
        self,
        step: str,
        run: Callable[[Machine, Any], object],
        oracle: Callable[[Any], object],
        draw: Callable[[random.Random], Any],
    ) -> Kernel[Any]:
        return Kernel(
            f"{self.image}.{step}",
            step,
            self.image,
            run,
            oracle,
            draw,
            draw,
            dict,
            first_word=STUB_WORDS,
        )


class _NaturalSteps(Steps[Plan[Any]]):
    """How to run each routine of an image that takes its operands in natural order."""

    @property
    def wide(self) -> bool:
        """Whether a block passes between routines in DMEM, since the WDRs cannot hold two."""
        return not self.shape.shares_tops

    def rows(self, rng: random.Random) -> Poly:
        """A polynomial as SNORT leaves it: its odd lanes are not zero."""
        digits = rng.sample(
            (0, 0, 1, 1, 0xFFFF, 0xFFFF, 0x10000, 0xFFFE, 2 * self.ring.q - 1), rng.randint(1, 3)
        )
        poly = (
            structured_poly(self.ring, rng)
            if rng.randrange(4) == 0
            else rng.choices(digits, k=self.ring.n)
        )
        return [max(c, n // self.shape.packed_rows % 2) for n, c in enumerate(poly)]

    def snort(self, machine: Machine, poly: Poly) -> bytes:
        machine.store(DATA, pack(self.ring, poly))
        call(machine, build_image(self.image), "snort", {28: self.plan.tables["q_lanes"][0]})
        return machine.fetch(DATA, self.ring.poly_bytes)

    def snort_model(self, poly: Poly) -> bytes:
        return self.snorted(
            [c + self.ring.q * (n // self.shape.packed_rows % 2) for n, c in enumerate(poly)]
        )

    def forward(self, m: int, machine: Machine, poly: Poly) -> Elements:
        machine.store(DATA, self.snorted(poly))
        if not self.wide:
            return self.positive(self.call(machine, f"forward_block_{m}")[:8])
        slots = self.call(machine, f"weights_{m}", self.call(machine, f"forward_outer_{m}"))
        self.call(machine, "forward_inner", slots)
        return self.positive(self.fetched(machine))

    def weights(self, m: int, machine: Machine, g: Elements) -> Elements:
        return self.residues(self.call(machine, f"weights_{m}", [0, 0, *g])[1:2])

    def weights_model(self, m: int, g: Elements) -> Elements:
        return self.residues(g, self.p.weights[1] * self.p.root**m)

    def multiply(self, machine: Machine, x: Elements) -> Elements:
        if self.wide:
            machine.store(DATA, self.stored(x))
            self.call(machine, "multiply", pointers=(0, DATA + self.shape.block_bytes, DATA))
            return self.residues(self.fetched(machine), -1)
        machine.store(DATA, self.stored(x[8:]))
        slots = self.call(machine, "multiply", x[:8])
        return self.residues(slots[1:8] + slots[:1], -1)

    def backward_inner(self, machine: Machine, x: Elements) -> Elements:
        machine.store(DATA, self.stored(x) if self.wide else b"")
        slots = self.call(machine, "backward_inner", x)
        return self.residues(slots[::2] if self.wide else slots[:8])

    def untwiddle(self, m: int, machine: Machine, x: Elements) -> Elements:
        if self.wide:
            self.call(machine, f"untwiddle_{m}", [x[0], 0, x[1]])
        else:
            self.call(machine, f"untwiddle_block_{m}", x)
        return self.residues(self.fetched(machine, self.plan.top_offset))

    def finish(self, machine: Machine, poly: Poly) -> Poly:
        """The outer backward butterflies, the last weights and SNEEZE, from the model's blocks."""
        blocks = self.untwiddled(poly, 2**16)
        machine.store(DATA, self.stored(blocks, self.plan.top_offset))
        for routine in ["backward_outer", "unweight"][: 1 + self.wide]:
            self.call(machine, routine)
        # The rows move up, to make room for the result.
        rows_bytes = len(self.stored(blocks, self.plan.top_offset))
        machine.store(DATA + 1024, machine.fetch(DATA, rows_bytes))
        self.call(machine, "sneeze", pointers=(DATA + 1024, DATA, 0), registers=False)
        return unpack(machine.fetch(DATA, self.ring.poly_bytes))

    def kernels(self) -> Iterator[Kernel[Any]]:
        bind, size = functools.partial, self.shape.block_size
        yield self.kernel("snort", self.snort, self.snort_model, bind(structured_poly, self.ring))
        for m in range(4):
            run, oracle = bind(self.forward, m), bind(self.forward_model, m)
            yield self.kernel(f"forward{m}", run, oracle, self.rows)
            run, oracle = bind(self.untwiddle, m), bind(self.untwiddle_model, m, -(2**16))
            yield self.kernel(
                f"untwiddle{m}", run, oracle, bind(self.elements, size, -(2**15), 2**15)
            )
            if self.wide:
                draw = bind(self.elements, 1, -256 if m else 0, 256)
                yield self.kernel(
                    f"weights{m}", bind(self.weights, m), bind(self.weights_model, m), draw
                )
        if not self.wide:
            yield self.forward_inner_kernel()
        yield self.kernel(
            "multiply", self.multiply, self.multiply_model, bind(self.elements, 2 * size, 0, 2**10)
        )
        draw = bind(self.elements, size, -1, 2**20)
        yield self.kernel("backward_inner", self.backward_inner, self.backward_inner_model, draw)
        yield self.kernel("finish", self.finish, self.finish_model, self.coefficients)


def kernels(entry: Entry, plan: Plan[Any]) -> Iterator[Kernel[Any]]:
    return _NaturalSteps(entry.name, plan).kernels()

"""The ring kernel's step 6 alone, on tops whose signs a whole product hardly ever varies."""

import functools
from collections.abc import Iterator
from typing import Any

from kplus.checks.kernel import Kernel
from kplus.checks.kernels.steps import Steps
from kplus.checks.layout import Elements
from kplus.checks.routine import DATA
from kplus.gen import model
from kplus.gen.ring import Poly
from kplus.gen.rings.kernel import KernelPlan
from kplus.gen.rings.plan import RingPlan
from kplus.simulators.machine import Machine


class _RingSteps(Steps[KernelPlan]):
    def untwiddle(self, m: int, machine: Machine, x: Elements) -> Elements:
        self.call(machine, f"untwiddle_block_{m}", x)
        return self.residues(self.fetched(machine, self.plan.top_offset))

    def backward_outer(self, machine: Machine, poly: Poly) -> list[int]:
        """The biased rows, from the model's blocks for a product."""
        shape, size = self.shape, self.shape.block_size
        elements = self.untwiddled(poly, 2**self.plan.headroom)
        machine.store(DATA, self.stored(elements, self.plan.top_offset))
        self.call(machine, "backward_outer")
        places = (
            DATA + shape.block_bytes * (r // size) + shape.element_bytes * (r % size)
            for r in range(shape.t)
        )
        return [int.from_bytes(machine.fetch(at, shape.element_bytes), "little") for at in places]

    def biased_rows(self, poly: Poly) -> list[int]:
        return model.snort(self.p, [c + self.plan.reduction.bias for c in poly])

    def kernels(self) -> Iterator[Kernel[Any]]:
        bind, top = functools.partial, int(self.plan.inner_values.high)
        for m in range(self.shape.blocks):
            yield self.kernel(
                f"untwiddle{m}",
                bind(self.untwiddle, m),
                bind(self.untwiddle_model, m, -(2**self.plan.headroom)),
                bind(self.elements, self.shape.block_size, -top, top - 1),
            )
        yield self.kernel(
            "backward_outer", self.backward_outer, self.biased_rows, self.coefficients
        )


def kernels(plan: RingPlan) -> Iterator[Kernel[Any]]:
    return _RingSteps(plan.description.image, KernelPlan(plan.shape, plan.ring.q)).kernels()

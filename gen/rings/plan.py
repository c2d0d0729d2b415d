"""The cheapest exact way to multiply in a described ring: a shape, and a table of its runs."""

import dataclasses
import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from kplus.gen.interval import BoundError
from kplus.gen.ring import Modulus, Ring
from kplus.gen.rings.description import MOST_PARTS, Description, UnsupportedRing
from kplus.gen.rings.norms import Norms, product_bound
from kplus.gen.rings.runs import Run, karatsuba
from kplus.gen.rings.shapes import SHAPES, RingShape
from kplus.gen.rings.sneeze import Sneeze, is_power_of_two, sneeze


@dataclass(frozen=True, repr=False)
class RingPlan:
    """How a product is made. `plan` gives one whose bounds hold.

    If the shape is padded, no product of parts wraps, and the runs add up to the plain product.
    Otherwise the modulus is X^n + 1, and wraps each as the kernel does.
    """

    description: Description
    shape: RingShape
    parts: int
    # For a and for b: whether a sum of its parts is centred modulo q again.
    centred: tuple[bool, bool] = (False, False)

    def __repr__(self) -> str:
        return f"<RingPlan {self.name}: {self.ring}, by {self.method_in_words}>"

    @property
    def name(self) -> str:
        return self.description.name

    @property
    def ring(self) -> Ring:
        return self.description.ring

    @property
    def part_length(self) -> int:
        return -(-self.ring.n // self.parts)

    @property
    def terms_a_run(self) -> int:
        """How many products of a sum one run adds up."""
        return 1 if self.description.terms == 1 else self.shape.n // self.ring.n

    @property
    def runs(self) -> tuple[Run, ...]:
        return karatsuba(self.parts) * (self.description.terms // self.terms_a_run)

    @property
    def method(self) -> str:
        """Such as "3 D", for three runs of shape D."""
        return f"{len(self.runs)} {self.shape.letter}"

    @property
    def method_in_words(self) -> str:
        count = len(self.runs)
        return f"{'one run' if count == 1 else f'{count} runs'} of shape {self.shape.letter}"

    @property
    def is_direct(self) -> bool:
        """Whether the ring is the kernel's own, so that one run is all of the product."""
        return len(self.runs) == self.description.terms == 1 and not self.shape.padded

    @property
    def most_summed(self) -> int:
        return max(len(run.parts) for run in self.runs)

    @property
    def reduction(self) -> Sneeze:
        return sneeze(self.ring.q, self.shape.l)

    @property
    def limit(self) -> int:
        """The largest size of a coefficient that the kernel reduces exactly."""
        return self.reduction.bound

    def _operands(self, count: int) -> Iterator[Norms]:
        """The kernel's a and b, where each is a sum of `count` parts."""
        description, half_lane = self.description, 2 ** (self.shape.lane_bits - 1)
        ring = description.ring
        # A lane that overflows keeps its residue, if q divides its range.
        wraps = is_power_of_two(ring.q) and ring.q <= 2 * half_lane
        for bounds, centred in zip((description.a, description.b), self.centred, strict=True):
            whole = bounds.norms(ring)
            if centred and count > 1:
                cap = ring.q // 2
            elif wraps and (count > 1 or whole.largest <= ring.q // 2):
                cap = half_lane
            else:
                cap = None
            summed = whole.summed(count, self.part_length, cap)
            if summed.largest > (cap or half_lane - 1):
                raise BoundError(
                    f"an operand may reach {summed.largest:,}, "
                    f"which does not fit {self.shape.lane_bits} bits with a sign"
                )
            yield summed

    def bounds(self) -> dict[int, int]:
        """By the number of parts that a run sums, the largest size of a coefficient it gives."""
        counts = sorted({len(run.parts) for run in self.runs})
        return {count: self.terms_a_run * product_bound(*self._operands(count)) for count in counts}

    @property
    def bound(self) -> int:
        """The largest of those."""
        return max(self.bounds().values())

    def check(self) -> None:
        limit, bound = self.limit, self.bound
        if bound > limit:
            raise BoundError(
                f"a coefficient may reach {bound:,} before it is reduced, "
                f"and the most that is exact for this q is {limit:,}"
            )


def _layouts(description: Description) -> Iterator[RingPlan]:
    """Every shape and number of parts that has room for the ring, whatever the bounds."""
    ring = description.ring
    negacyclic = ring.modulus is Modulus.NEGACYCLIC
    for shape in SHAPES:
        if description.terms > 1:
            if negacyclic and shape.n % ring.n == 0 == description.terms * ring.n % shape.n:
                yield RingPlan(description, shape, 1)
            continue
        for parts in range(1, MOST_PARTS + 1):
            if negacyclic and ring.n == parts * shape.n:
                yield RingPlan(description, shape, parts)
            elif parts <= ring.n <= parts * shape.n // 2:
                yield RingPlan(description, dataclasses.replace(shape, padded=True), parts)


def _centrings(description: Description) -> Iterator[tuple[bool, bool]]:
    """The least work first. The driver centres only sums of parts that are centred themselves."""
    ring = description.ring
    choices = (
        (False, True) if bounds.norms(ring).largest <= ring.q // 2 else (False,)
        for bounds in (description.a, description.b)
    )
    return ((a, b) for a, b in itertools.product(*choices))


def _longest(shapes: tuple[RingShape, ...]) -> str:
    m = max(shape.n for shape in shapes)
    return (
        f"n may be up to {MOST_PARTS * m // 2:,}, "
        f"or a multiple of {m} up to {MOST_PARTS * m:,} with x^n+1"
    )


@functools.cache
def plan(description: Description) -> RingPlan:
    """Raises UnsupportedRing, with the reason, if no shape gives an exact product."""
    layouts = sorted(_layouts(description), key=lambda x: len(x.runs) * x.shape.cost)
    reasons: dict[str, str] = {}
    for layout in layouts:
        for centred in _centrings(description):
            candidate = dataclasses.replace(layout, centred=centred)
            try:
                candidate.check()
            except BoundError as error:
                reason = str(error)
            else:
                return candidate
        reasons.setdefault(layout.shape.letter, reason)
    if not layouts:
        raise UnsupportedRing(
            f"{description.ring} would take more than {MOST_PARTS} parts; {_longest(SHAPES)}"
        )
    too_long = f"it would take more than {MOST_PARTS} parts"
    raise UnsupportedRing(
        f"no shape multiplies these operands exactly in {description.ring}:\n"
        + "\n".join(
            f"  {shape.letter}: {reasons.get(shape.letter) or f'{too_long}; {_longest((shape,))}'}"
            for shape in SHAPES
        )
        + "\nTighter bounds on the operands, or bounds on their norms, may help."
    )

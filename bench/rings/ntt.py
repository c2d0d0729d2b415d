"""Products by an NTT on Ibex alone: the tables and the run of bench/firmware/rings/ntt.c."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

import sympy

from kplus.api.protocol import unpack
from kplus.api.schoolbook import confirm, schoolbook
from kplus.bench.figure import Figure
from kplus.bench.rings.rival import PREPARED, as_words, loaded, timed
from kplus.gen.ring import Poly, Ring, centred

# Twice as large as any coefficient of a product in Saber, or with a small operand in NTRU.
BIG_PRIME = 16_760_833


def _reversed(value: int, bits: int) -> int:
    return int(f"{value:0{bits}b}"[::-1], 2)


@dataclass(frozen=True)
class Ntt:
    reduction: Literal["Plantard", "Barrett", "K-RED"]
    passes: tuple[int, ...]  # The layers of each.
    degree: int = 1  # The coefficients of each residue that the transform leaves.
    prime: int | None = None  # If it is not q.

    @property
    def summary(self) -> str:
        over = " over a big prime" if self.prime else ""
        return f"NTT{over}, {self.reduction}"

    def _encoded(self, prime: int, twiddles: Iterable[int]) -> list[int]:
        """As `times` takes them."""
        if self.reduction == "Plantard":
            return [-(w << 32) % prime * pow(prime, -1, 2**32) for w in twiddles]
        if self.reduction == "K-RED":
            return [centred(w * pow(3, -1, prime), prime) for w in twiddles]
        signed = (centred(w, prime) for w in twiddles)
        return [word for w in signed for word in (w, round(Fraction(w << 32, prime)))]

    def _factor(self, prime: int) -> int:
        """What the reductions outside `times` multiply the product by."""
        if self.reduction == "K-RED":
            # Each later pass of three transforms, four in a pointwise product, and two at the end.
            return int(3 ** (3 * (len(self.passes) - 1) + 4 + 2))
        return pow(2, -32, prime) * (-1 if self.reduction == "Plantard" else 1)

    def _tables(self, prime: int) -> bytes:
        layers = sum(self.passes)
        count = 2**layers
        root = pow(int(sympy.primitive_root(prime)), (prime - 1) // (2 * count), prime)
        spans = [1 << max(i, 1).bit_length() - 1 for i in range(count)]
        exponents = [
            *(_reversed(i, layers) for i in range(count)),
            *(2 * _reversed(i, layers) + 1 for i in range(count)),
            *((span - i) * count // span for i, span in enumerate(spans)),
        ]
        scale = pow(count * self._factor(prime), -1, prime)
        twist = (scale * pow(root, -i, prime) for i in range(count))
        return as_words(self._encoded(prime, [*(pow(root, e, prime) for e in exponents), *twist]))

    def measure(self, ring: Ring, a: list[Poly], b: list[Poly]) -> Figure:
        prime, length = self.prime or ring.q, self.degree << sum(self.passes)
        macros: dict[str, int | str] = {
            "N": ring.n,
            "Q": ring.q,
            "WRAP_SIGN": ring.wrap[0],
            "WRAP_X": sum(ring.wrap[1:]),
            "PRIME": prime,
            "PRIME_INVERSE": f"{pow(prime, -1, 2**32)}u",
            "PLANTARD_ONE": f"{self._encoded(prime, [1])[0] % 2**32}u",
            "REDUCTION": self.reduction.upper().replace("-", "_"),
            "DEGREE": self.degree,
            **dict(zip(("FIRST", "SECOND", "THIRD"), (*self.passes, 0), strict=False)),
        }
        with loaded("ntt.c", macros) as ibex:
            x, y = (ibex.allocate(as_words(poly + [0] * (length - ring.n))) for (poly,) in (a, b))
            first, second = ibex.allocate(4 * length), ibex.allocate(4 * length)
            tables = ibex.allocate(self._tables(prime))
            cycles = timed(
                ibex,
                ("ntt_forward", first, x, tables),
                ("ntt_forward", second, y, tables),
                ("ntt_finish", first, second, tables),
            )
            confirm(unpack(ibex.read(first))[: ring.n] == schoolbook(ring, *a, *b), self.summary)
        return Figure(sum(cycles), amounts={PREPARED: sum(cycles[1:])})

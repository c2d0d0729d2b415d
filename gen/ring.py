"""A polynomial ring, as a value."""

from dataclasses import dataclass

Poly = list[int]  # The coefficients, that of X^0 first.


@dataclass(frozen=True)
class Ring:
    """Z_q[X]/(X^n + 1)."""

    n: int
    q: int

    def __str__(self) -> str:
        return f"Z_{self.q}[X]/(X^{self.n} + 1)"

    @property
    def poly_bytes(self) -> int:
        """The size of a polynomial with a 32-bit word for each coefficient."""
        return 4 * self.n


def centred(value: int, modulus: int) -> int:
    """The residue that is nearest to zero."""
    return (value + modulus // 2) % modulus - modulus // 2

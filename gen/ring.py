"""A polynomial ring, as a value."""

import enum
from dataclasses import dataclass

Poly = list[int]  # The coefficients, that of X^0 first.


class Modulus(enum.StrEnum):
    """The polynomial that products are reduced by."""

    NEGACYCLIC = "x^n+1"
    CYCLIC = "x^n-1"
    TRINOMIAL = "x^n-x-1"


# X^n in each ring, as the coefficients of 1 and of X.
_WRAPS = {Modulus.NEGACYCLIC: (-1,), Modulus.CYCLIC: (1,), Modulus.TRINOMIAL: (1, 1)}


@dataclass(frozen=True)
class Ring:
    """Z_q[X]/(X^n + 1), or the same with another modulus."""

    n: int
    q: int
    modulus: Modulus = Modulus.NEGACYCLIC

    def __str__(self) -> str:
        terms = self.modulus.replace("n", str(self.n)).upper()
        return f"Z_{self.q}[X]/({terms.replace('+', ' + ').replace('-', ' - ')})"

    @property
    def wrap(self) -> tuple[int, ...]:
        """The polynomial of lower degree that X^n equals."""
        return _WRAPS[self.modulus]

    @property
    def poly_bytes(self) -> int:
        """The size of a polynomial with a 32-bit word for each coefficient."""
        return 4 * self.n


def centred(value: int, modulus: int) -> int:
    """The residue that is nearest to zero."""
    return (value + modulus // 2) % modulus - modulus // 2

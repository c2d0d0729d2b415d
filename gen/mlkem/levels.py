"""ML-KEM's ring and parameter sets (FIPS 203, Tables 2 and 3)."""

from dataclasses import dataclass

from kplus.gen.ring import Ring

MLKEM = Ring(n=256, q=3329)
KEY_BITS = 12  # Of a coefficient in a key. Decapsulation takes any such field, even above q.
ERROR_ETA = 2  # The standard's eta_2.


@dataclass(frozen=True)
class Level:
    k: int
    eta: int  # The standard's eta_1.
    du: int
    dv: int

    @property
    def name(self) -> str:
        return f"mlkem{MLKEM.n * self.k}"


LEVELS = {
    512: Level(k=2, eta=3, du=10, dv=4),
    768: Level(k=3, eta=2, du=10, dv=4),
    1024: Level(k=4, eta=2, du=11, dv=5),
}

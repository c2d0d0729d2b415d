"""The registry of images: every OTBN program that kplus builds, checks, measures and exports."""

import enum
from dataclasses import dataclass

from kplus.gen.dilithium.ring import DILITHIUM
from kplus.gen.errors import KplusError
from kplus.gen.mlkem.levels import LEVELS, MLKEM, Level
from kplus.gen.ring import Ring
from kplus.gen.shape import Shape


class Family(enum.Enum):
    """The images of a family have the same interface, so one driver serves them all."""

    PRODUCT = enum.auto()  # poly_result = poly_a poly_b, in one run.
    MATVEC = enum.auto()  # A matrix by a vector, in a run for each block of each entry.
    MLDSA = enum.auto()  # ML-DSA's transforms, and its products with the challenge.
    MLDSA_STEPS = enum.auto()  # Whole steps of ML-DSA, on FIPS 204's encodings.
    MLDSA_COMPACT = enum.auto()  # ML-DSA's transforms alone.
    MLKEM = enum.auto()  # All the arithmetic and coding of one level of ML-KEM.


@dataclass(frozen=True)
class Entry:
    """An image, before it is built."""

    name: str
    template: str  # Its entry file, under otbn/.
    family: Family
    summary: str
    ring: Ring
    shape: Shape | None = None  # If the image is made of Kronecker+'s seven steps.
    level: Level | None = None  # If it is ML-KEM's.

    @property
    def parameters(self) -> dict[str, object]:
        """The variables that the template starts with."""
        return {"ring": self.ring, "shape": self.shape, "level": self.level}

    @property
    def order(self) -> list[int]:
        """Which coefficient each word of a polynomial holds in DMEM."""
        n = self.ring.n
        stride = self.shape.packed_rows if self.shape and self.shape.strided else 1
        return [place for first in range(stride) for place in range(first, n, stride)]


_T8 = Shape(DILITHIUM.n, l=64, t=8, karatsuba=True)
_T32 = Shape(DILITHIUM.n, l=64, t=32)
_T32_STRIDED = Shape(DILITHIUM.n, l=64, t=32, strided=True)

IMAGES = (
    Entry(
        "dilithium",
        "dilithium/run_dilithium.s",
        Family.MLDSA,
        "all that ML-DSA multiplies",
        DILITHIUM,
    ),
    Entry(
        "matvec",
        "dilithium/run_matvec.s",
        Family.MATVEC,
        "A v in the Kronecker+ domain",
        DILITHIUM,
        _T32,
    ),
    Entry("mldsa", "dilithium/run_mldsa.s", Family.MLDSA_STEPS, "ML-DSA's steps, whole", DILITHIUM),
    Entry(
        "mldsa_compact",
        "dilithium/run_mldsa_compact.s",
        Family.MLDSA_COMPACT,
        "ML-DSA's transforms, in little code",
        DILITHIUM,
    ),
    *(
        Entry(
            f"mlkem{n}",
            "mlkem/run_mlkem.s",
            Family.MLKEM,
            f"ML-KEM-{n}'s steps",
            MLKEM,
            level=level,
        )
        for n, level in LEVELS.items()
    ),
    Entry(
        "polymul_ntt", "dilithium/run_polymul_ntt.s", Family.PRODUCT, "FIPS 204's NTT", DILITHIUM
    ),
    Entry(
        "polymul_ntt_truncated",
        "dilithium/run_polymul_ntt_truncated.s",
        Family.PRODUCT,
        "five NTT layers, degree-7 products",
        DILITHIUM,
    ),
    Entry(
        "polymul_t32",
        "dilithium/run_polymul_t32.s",
        Family.PRODUCT,
        "Kronecker+, l = 64, t = 32",
        DILITHIUM,
        _T32,
    ),
    Entry(
        "polymul_t32_strided",
        "dilithium/run_polymul_t32_strided.s",
        Family.PRODUCT,
        "Kronecker+, t = 32, not in natural order",
        DILITHIUM,
        _T32_STRIDED,
    ),
    Entry(
        "polymul_t8",
        "dilithium/run_polymul_t8.s",
        Family.PRODUCT,
        "Kronecker+, l = 64, t = 8",
        DILITHIUM,
        _T8,
    ),
    Entry(
        "rsa_baseline",
        "rsa_baseline/run_rsa_baseline.s",
        Family.PRODUCT,
        "one substitution, big-integer product",
        DILITHIUM,
    ),
)
DEFAULT_PRODUCT = "polymul_t32"


def entries(family: Family | None = None) -> list[Entry]:
    """Those of one family, or all."""
    return [entry for entry in IMAGES if family in (None, entry.family)]


def names(family: Family | None = None) -> list[str]:
    return [entry.name for entry in entries(family)]


def find(name: str, family: Family | None = None) -> Entry:
    for entry in entries(family):
        if entry.name == name:
            return entry
    raise KplusError(f"no image {name}; there are: {', '.join(names(family))}")

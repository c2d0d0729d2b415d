"""A key of ML-DSA or ML-KEM as a value, and the check that the parts of a private key agree.

The check runs on this machine, so that reading a key needs no compiler and no simulation.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from kplus.api import mldsa_keys, mlkem_keys
from kplus.api.calls import KEM_LEVELS, LEVELS
from kplus.gen.errors import KplusError

NIST_ALGORITHMS = "2.16.840.1.101.3.4"


@dataclass(frozen=True, eq=False)
class Algorithm:
    """What its keys are. Each function takes a level first."""

    name: str
    key: str  # What one of its keys is called in a message.
    rfc: int  # The one that puts its keys in ASN.1.
    identifiers: Mapping[int, str]  # By level.
    seed_bytes: int
    public_bytes: Callable[[int], int]
    expanded_bytes: Callable[[int], int]
    expansion: Callable[[int, bytes], bytes]
    public_from_seed: Callable[[int, bytes], bytes]
    public_from_expanded: Callable[[int, bytes], bytes]  # It refuses an inconsistent key.

    @property
    def levels(self) -> tuple[int, ...]:
        return tuple(self.identifiers)


SIGNING = Algorithm(
    "ML-DSA",
    "signing key",
    9881,
    {level: f"{NIST_ALGORITHMS}.3.{n}" for n, level in enumerate(LEVELS, 17)},
    mldsa_keys.SEED_BYTES,
    mldsa_keys.public_bytes,
    mldsa_keys.expanded_bytes,
    mldsa_keys.expansion,
    mldsa_keys.public_from_seed,
    mldsa_keys.public_from_expanded,
)
KEY_EXCHANGE = Algorithm(
    "ML-KEM",
    "key-exchange key",
    9935,
    {level: f"{NIST_ALGORITHMS}.4.{n}" for n, level in enumerate(KEM_LEVELS, 1)},
    mlkem_keys.SEED_BYTES,
    mlkem_keys.public_bytes,
    mlkem_keys.expanded_bytes,
    mlkem_keys.expansion,
    mlkem_keys.public_from_seed,
    mlkem_keys.public_from_expanded,
)
ALGORITHMS = {algorithm.name: algorithm for algorithm in (SIGNING, KEY_EXCHANGE)}
ALL_LEVELS = (*LEVELS, *KEM_LEVELS)


def algorithm_of(level: int) -> Algorithm:
    return KEY_EXCHANGE if level in KEM_LEVELS else SIGNING


def level_name(level: int) -> str:
    """As the standards write it: ML-DSA-44, or ML-KEM-768."""
    return f"{algorithm_of(level).name}-{level}"


@dataclass(frozen=True)
class Key:
    level: int
    public_key: bytes
    # The seed if there is one, or else the expanded key. Empty for a public key.
    private_key: bytes = field(default=b"", repr=False)

    @property
    def algorithm(self) -> str:
        return algorithm_of(self.level).name

    @property
    def form(self) -> str:
        """That of the private key, in words."""
        is_seed = len(self.private_key) == algorithm_of(self.level).seed_bytes
        return "seed" if is_seed else "expanded key"


def key_of_seed(level: int, seed: bytes, expanded: bytes | None = None) -> Key:
    """If the expanded key is given too, it must be the seed's."""
    algorithm = algorithm_of(level)
    if expanded is not None and expanded != algorithm.expansion(level, seed):
        raise KplusError("the key is inconsistent: its seed does not give its expanded key")
    return Key(level, algorithm.public_from_seed(level, seed), seed)


def key_of_expanded(level: int, expanded: bytes) -> Key:
    return Key(level, algorithm_of(level).public_from_expanded(level, expanded), expanded)


def key_of_public(level: int, public: bytes) -> Key:
    """Any bytes of the right length are a public key for ML-DSA, but not for ML-KEM."""
    if algorithm_of(level) is KEY_EXCHANGE and not mlkem_keys.is_reduced(public):
        raise KplusError(
            "the public key fails FIPS 203's modulus check: a coefficient is not below q"
        )
    return Key(level, public)

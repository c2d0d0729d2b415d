"""ML-DSA from outside the project: PyPI's cryptography as an oracle, and the peers' figures."""

from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import mldsa

from kplus.toolchain.api import Message


def private_key_type(level: int) -> Any:
    return getattr(mldsa, f"MLDSA{level}PrivateKey")


def public_key_type(level: int) -> Any:
    return getattr(mldsa, f"MLDSA{level}PublicKey")


def public_key(level: int, seed: bytes) -> bytes:
    return bytes(private_key_type(level).from_seed_bytes(seed).public_key().public_bytes_raw())


def sign(level: int, seed: bytes, message: Message) -> bytes:
    return bytes(private_key_type(level).from_seed_bytes(seed).sign(message.data, message.context))


def verifies(level: int, key: bytes, message: Message, signature: bytes) -> bool:
    try:
        public_key_type(level).from_public_bytes(key).verify(
            signature, message.data, message.context
        )
    except InvalidSignature:
        return False
    return True


def _thousands(**rows: tuple[int, int, int]) -> dict[str, int]:
    return {
        f"{name}_{operation}": 1000 * cycles
        for name, row in rows.items()
        for operation, cycles in zip(("keygen", "sign", "verify"), row, strict=True)
    }


# Measured outside this project, on the same Ibex RTL with SHAKE on KMAC.
PEERS = {
    "mldsa-native": _thousands(
        mldsa44=(539, 3341, 700), mldsa65=(858, 5841, 1059), mldsa87=(1350, 6556, 1612)
    ),
    "mldsa-native, tuned": _thousands(
        mldsa44=(359, 1837, 440), mldsa65=(591, 3175, 689), mldsa87=(971, 3722, 1094)
    ),
    "embedpqc": _thousands(mldsa44_tiny=(980, 9773, 1169)),
}

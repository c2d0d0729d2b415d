"""ML-DSA from outside the project: PyPI's cryptography as an oracle, and the peers' figures."""

from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import mldsa

from kplus.api.calls import Message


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


# Measured outside this project, on the same Ibex RTL and bus timing, with SHAKE on KMAC.
PEERS = {
    "mldsa-native": _thousands(
        mldsa44=(553, 3520, 717), mldsa65=(876, 5994, 1074), mldsa87=(1371, 6643, 1631)
    ),
    "embedpqc": _thousands(mldsa44_tiny=(980, 9773, 1169)),
}
# mldsa-native with its transforms and products in RV32IM assembly: the best known on Ibex alone.
TUNED_PEER = _thousands(
    mldsa44=(447, 2469, 538), mldsa65=(740, 4336, 845), mldsa87=(1172, 4852, 1316)
)

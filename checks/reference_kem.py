"""ML-KEM from outside the project: PyPI's kyber-py, as an oracle."""

from typing import Any

from kyber_py import ml_kem


def _scheme(level: int) -> Any:
    return getattr(ml_kem, f"ML_KEM_{level}")


def keygen(level: int, seed: bytes) -> tuple[bytes, bytes]:
    """The public key and the expanded private key."""
    public, private = _scheme(level).key_derive(seed)
    return public, private


def encaps(level: int, key: bytes, random: bytes) -> tuple[bytes, bytes]:
    """The ciphertext and the secret, in the C API's order."""
    secret, ciphertext = _scheme(level)._encaps_internal(key, random)
    return ciphertext, secret


def decaps(level: int, key: bytes, ciphertext: bytes) -> bytes:
    return bytes(_scheme(level).decaps(key, ciphertext))

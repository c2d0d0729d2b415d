"""ML-DSA from outside the project: PyPI's cryptography, as an oracle."""

from cryptography.exceptions import InvalidSignature

from kplus.api.calls import Message
from kplus.api.mldsa_keys import private_key_type, public_from_seed, public_key_type

public_key = public_from_seed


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

"""FIPS 203's ML-KEM, run by the firmware."""

import contextlib
import secrets
from collections.abc import Iterator
from typing import NamedTuple

from kplus.api import arguments, mlkem_keys
from kplus.api.arguments import Bytes
from kplus.api.calls import FirmwareError, Kem, constant
from kplus.api.firmware_scheme import Backend, FirmwareScheme, Simulator
from kplus.api.keys import KEY_EXCHANGE
from kplus.gen.errors import KplusError


class Encapsulation(NamedTuple):
    """In the standard's order."""

    secret: bytes
    ciphertext: bytes

    def __repr__(self) -> str:  # A notebook or a log would keep the secret.
        return f"<Encapsulation with ciphertext {self.ciphertext[:8].hex()}...>"


def _random(given: Bytes | None = None) -> bytes:
    length = constant("KPLUS_MLKEM_RANDOM_BYTES")
    random = secrets.token_bytes(length) if given is None else given
    return arguments.byte_string("random", random, length)


@contextlib.contextmanager
def _bad_key_means(cause: str) -> Iterator[None]:
    try:
        yield
    except FirmwareError as error:
        if error.status != "BadKey":
            raise
        raise KplusError(cause) from None


class MLKEM(FirmwareScheme[Kem]):
    """One level of ML-KEM: 512, 768 or 1024. Every call starts the firmware afresh, with OTBN cold.

    `backend` and `on` are as for MLDSA.
    """

    _algorithm, _calls = KEY_EXCHANGE, Kem

    def __init__(
        self, level: int = 768, backend: Backend = "otbn", on: Simulator = "system"
    ) -> None:
        super().__init__(level, backend, on)

    @property
    def ciphertext_bytes(self) -> int:
        return mlkem_keys.ciphertext_bytes(self.level)

    def encaps(self, public_key: Bytes, *, random: Bytes | None = None) -> Encapsulation:
        """`random` is the standard's m, for tests. Whoever knows it knows the secret."""
        key, message = self._public_key(public_key), _random(random)
        cause = "public_key fails FIPS 203's modulus check: a coefficient is not below q"
        with self._firmware() as kem, _bad_key_means(cause):
            ciphertext, secret = kem.encaps(key, message)
            self._count("encapsulation", kem)
        return Encapsulation(secret, ciphertext)

    def decaps(self, private_key: Bytes, ciphertext: Bytes) -> bytes:
        """With a seed or an expanded key. Another key's ciphertext gives an unrelated secret."""
        key = self._private_key(private_key)
        ciphertext = arguments.byte_string("ciphertext", ciphertext, self.ciphertext_bytes)
        cause = "private_key fails FIPS 203's hash check: its hash is not its public key's"
        with self._firmware() as kem, _bad_key_means(cause):
            secret = kem.decaps(key, ciphertext)
            self._count("decapsulation", kem)
        return secret

    def check_pair(self, public_key: Bytes, private_key: Bytes) -> bool:
        """Whether the keys pass their checks, belong together, and agree on a secret."""
        keys = self._public_key(public_key), self._private_key(private_key)
        with self._firmware() as kem:
            try:
                kem.check_pair(*keys, _random())
            except FirmwareError as error:
                if error.status not in ("BadKey", "CheckFailed"):
                    raise
                return False
            finally:
                self._count("pair check", kem)
        return True

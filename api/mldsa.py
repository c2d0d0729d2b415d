"""FIPS 204's ML-DSA, run by the firmware."""

import hashlib
import itertools
import secrets
from collections.abc import Iterator
from typing import NamedTuple

from kplus.api import arguments
from kplus.api.arguments import Bytes
from kplus.api.calls import DETERMINISTIC, Message, Scheme, constant, size
from kplus.api.firmware_scheme import Backend, FirmwareScheme, Simulator
from kplus.api.keys import SIGNING
from kplus.api.messages import MessageSource, checked_context, hash_named, pieces_of, prehashed
from kplus.api.mldsa_keys import TR, public_from_seed
from kplus.gen.errors import KplusError

_PIECE = 2**14  # What the firmware hashes in one call.


class _Text(NamedTuple):
    """A whole message, from which mu is still to be computed."""

    first: bytes  # Up to 1 MiB.
    rest: Iterator[bytes]
    context: bytes


def _input(message: object, context: object, prehash: object, mu: object) -> Message | _Text:
    """What is to be signed, as far as that can be found without the firmware."""
    context, mu = checked_context(context), arguments.flag("mu", mu)
    if mu and (context or prehash is not None):
        raise KplusError("mu already covers its context and its hash, so it takes neither")
    pieces = pieces_of(message)
    if prehash is not None:
        return prehashed(pieces, context, hash_named(prehash))
    first = next(pieces, b"")
    if mu:
        return Message.of_mu(arguments.byte_string("mu", first, constant("KPLUS_MLDSA_MU_BYTES")))
    return _Text(first, pieces, context)


class MLDSA(FirmwareScheme[Scheme]):
    """One level of ML-DSA: 44, 65 or 87. Every call starts the firmware afresh, with OTBN cold.

    `backend` says where the arithmetic runs. On "system", the firmware runs on Ibex's RTL, and
    `steps` has the last call's cycles. "native" is a faster build that counts none.
    """

    _algorithm, _calls = SIGNING, Scheme

    def __init__(
        self, level: int = 44, backend: Backend = "otbn", on: Simulator = "system"
    ) -> None:
        super().__init__(level, backend, on)

    @property
    def signature_bytes(self) -> int:
        return size(self.level, "SIGNATURE")

    def sign(
        self,
        private_key: Bytes,
        message: MessageSource,
        *,
        context: Bytes = b"",
        deterministic: bool = False,
        prehash: str | None = None,
        mu: bool = False,
    ) -> bytes:
        """With a seed or an expanded key. The signature is hedged unless `deterministic`.

        `prehash` names a hash, for HashML-DSA. With `mu`, the message is FIPS 204's mu itself.
        """
        hedged = not arguments.flag("deterministic", deterministic)
        random = secrets.token_bytes(len(DETERMINISTIC)) if hedged else DETERMINISTIC
        key = self._private_key(private_key)
        key_with_tr = public_from_seed(self.level, key) if len(key) == SIGNING.seed_bytes else key
        given = _input(message, context, prehash, mu)
        with self._firmware() as scheme:
            signature = scheme.sign(key, self._message(scheme, key_with_tr, given), random)
            self._count("signing", scheme)
        return signature

    def verify(
        self,
        public_key: Bytes,
        message: MessageSource,
        signature: Bytes,
        *,
        context: Bytes = b"",
        prehash: str | None = None,
        mu: bool = False,
    ) -> bool:
        """A signature of the wrong length is invalid, and not an error."""
        key = self._public_key(public_key)
        # One byte too many is refused like any other excess, which might not fit SRAM.
        signature = arguments.byte_string("signature", signature)[: self.signature_bytes + 1]
        given = _input(message, context, prehash, mu)
        with self._firmware() as scheme:
            valid = scheme.verify(key, self._message(scheme, key, given), signature)
            self._count("verification", scheme)
        return valid

    def _message(self, scheme: Scheme, key: bytes, given: Message | _Text) -> Message:
        """For a public or an expanded key. A text of over 1 MiB is hashed on this machine."""
        if isinstance(given, Message):
            return given
        first, rest, context = given
        if not (second := next(rest, b"")):
            pieces = (first[i : i + _PIECE] for i in range(0, len(first), _PIECE))
            mu = scheme.stream(key, context, pieces)
            self._count("hashing", scheme)
            return Message.of_mu(mu)
        is_public = len(key) == size(self.level, "PUBLIC_KEY")
        tr = hashlib.shake_256(key).digest(64) if is_public else key[TR]
        shake = hashlib.shake_256(tr + bytes([0, len(context)]) + context)
        for piece in itertools.chain([first, second], rest):
            shake.update(piece)
        return Message.of_mu(shake.digest(constant("KPLUS_MLDSA_MU_BYTES")))

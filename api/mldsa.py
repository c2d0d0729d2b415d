"""FIPS 204's ML-DSA, run by the firmware."""

import contextlib
import hashlib
import io
import os
import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple, get_args

from kplus.api import arguments
from kplus.api.arguments import Bytes
from kplus.api.calls import DETERMINISTIC, LEVELS, Message, Scheme, constant, size
from kplus.api.files.keyfile import public_from_seed
from kplus.gen.errors import KplusError
from kplus.simulators.artefacts import native_firmware
from kplus.simulators.target import EarlGrey, Target
from kplus.toolchain.artefacts import firmware

Backend = Literal["otbn", "ibex"]
Simulator = Literal["system", "native"]
MessageSource = Bytes | os.PathLike[str]

SIMULATED_BYTES = 2**20  # Longer messages are hashed on this machine.
MAX_BYTES = 2**30
_PIECE = 2**14
_TR = slice(64, 128)  # Where an expanded private key holds tr, the hash of its public key.


class KeyPair(NamedTuple):
    public_key: bytes
    private_key: bytes

    def __repr__(self) -> str:  # A notebook or a log would keep the private key.
        return f"<KeyPair with public key {self.public_key[:8].hex()}...>"


def _check_length(message: object, length: int) -> None:
    if length > MAX_BYTES:
        name = os.fspath(message) if isinstance(message, os.PathLike) else "message"
        raise KplusError(f"{name}: larger than the limit of 1 GiB for a message")


def _opened(message: object) -> BinaryIO:
    if isinstance(message, os.PathLike):
        _check_length(message, Path(message).stat().st_size)
        return Path(message).open("rb")
    if not isinstance(message, Bytes):
        kind = type(message).__name__
        raise KplusError(f"message is of type {kind}, and must be bytes or a file's Path")
    _check_length(message, memoryview(message).nbytes)
    return io.BytesIO(bytes(message))


def _context(context: object) -> bytes:
    data = arguments.byte_string("context", context)
    if len(data) > (limit := constant("KPLUS_MLDSA_MAX_CONTEXT_BYTES")):
        raise KplusError(f"context has {len(data):,} bytes, and the limit is {limit}")
    return data


class MLDSA:
    """One level of ML-DSA: 44, 65 or 87. Every call starts the firmware afresh, with OTBN cold.

    `backend` says where the arithmetic runs. On "system", the firmware runs on Ibex's RTL, and
    `steps` has the last call's cycles. "native" is a faster build that counts none.
    """

    def __init__(
        self, level: int = 44, backend: Backend = "otbn", on: Simulator = "system"
    ) -> None:
        self.level = arguments.choice("level", level, LEVELS)
        self.backend: str = arguments.choice("backend", backend, get_args(Backend))
        self.on: str = arguments.choice("on", on, get_args(Simulator))
        self.steps: dict[str, int] = {}

    @property
    def cycles(self) -> int | None:
        """Those of the last call, if they were counted."""
        return sum(self.steps.values()) if self.steps else None

    @property
    def signature_bytes(self) -> int:
        return size(self.level, "SIGNATURE")

    def keygen(self, seed: Bytes | None = None, *, expanded: bool = False) -> KeyPair:
        """From 32 bytes, or fresh ones. The private key is that seed, unless `expanded`."""
        expanded = arguments.flag("expanded", expanded)
        seed_bytes = constant("KPLUS_MLDSA_SEED_BYTES")
        seed = secrets.token_bytes(seed_bytes) if seed is None else seed
        seed = arguments.byte_string("seed", seed, seed_bytes)
        with self._firmware() as scheme:
            public, private = scheme.keygen(seed)
            self._count("key generation", scheme)
        return KeyPair(public, private if expanded else seed)

    def sign(
        self,
        private_key: Bytes,
        message: MessageSource,
        *,
        context: Bytes = b"",
        deterministic: bool = False,
    ) -> bytes:
        """With a seed or an expanded key. The signature is hedged unless `deterministic`."""
        hedged = not arguments.flag("deterministic", deterministic)
        random = secrets.token_bytes(len(DETERMINISTIC)) if hedged else DETERMINISTIC
        with _opened(message) as stream:
            seed_bytes, context = constant("KPLUS_MLDSA_SEED_BYTES"), _context(context)
            lengths = seed_bytes, size(self.level, "PRIVATE_KEY")
            key = arguments.byte_string("private_key", private_key, *lengths)
            key_with_tr = public_from_seed(self.level, key) if len(key) == seed_bytes else key
            with self._firmware() as scheme:
                mu = self._mu(scheme, key_with_tr, message, stream, context)
                signature = scheme.sign(key, mu, random)
                self._count("signing", scheme)
        return signature

    def verify(
        self, public_key: Bytes, message: MessageSource, signature: Bytes, *, context: Bytes = b""
    ) -> bool:
        """A signature of the wrong length is invalid, and not an error."""
        with _opened(message) as stream:
            key = arguments.byte_string("public_key", public_key, size(self.level, "PUBLIC_KEY"))
            context = _context(context)
            # One byte too many is refused like any other excess, which might not fit SRAM.
            signature = arguments.byte_string("signature", signature)[: self.signature_bytes + 1]
            with self._firmware() as scheme:
                mu = self._mu(scheme, key, message, stream, context)
                valid = scheme.verify(key, mu, signature)
                self._count("verification", scheme)
        return valid

    @contextlib.contextmanager
    def _firmware(self) -> Iterator[Scheme]:
        self.steps = {}
        with EarlGrey(firmware()) if self.on == "system" else Target(native_firmware()) as target:
            yield Scheme(target, self.level, self.backend)

    def _count(self, step: str, scheme: Scheme) -> None:
        if self.on == "system":
            self.steps[step] = scheme.cycles

    def _mu(
        self, scheme: Scheme, key: bytes, message: object, stream: BinaryIO, context: bytes
    ) -> Message:
        """For a public or an expanded key. Memory stays constant however long a file is."""
        start = stream.read(SIMULATED_BYTES + 1)
        if len(start) <= SIMULATED_BYTES:
            pieces = (start[i : i + _PIECE] for i in range(0, len(start), _PIECE))
            mu = scheme.stream(key, context, pieces)
            self._count("hashing", scheme)
            return Message.of_mu(mu)
        is_public = len(key) == size(self.level, "PUBLIC_KEY")
        tr = hashlib.shake_256(key).digest(64) if is_public else key[_TR]
        shake = hashlib.shake_256(tr + bytes([0, len(context)]) + context + start)
        length = len(start)
        while piece := stream.read(SIMULATED_BYTES):
            length += len(piece)
            _check_length(message, length)
            shake.update(piece)
        return Message.of_mu(shake.digest(constant("KPLUS_MLDSA_MU_BYTES")))

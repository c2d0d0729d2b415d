"""The C API of host/include/kplus/, called on a Target with Python's values."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from kplus.gen.errors import KplusError
from kplus.gen.mlkem import levels as mlkem_levels
from kplus.simulators.target import Argument, Buffer, EarlGrey, Target
from kplus.toolchain.artefacts import interface

LEVELS = (44, 65, 87)  # ML-DSA's.
KEM_LEVELS = tuple(mlkem_levels.LEVELS)
DETERMINISTIC = bytes(32)  # FIPS 204's rnd for a deterministic signature.


def constant(name: str) -> int:
    """A macro or an enumerator of the public headers."""
    return interface().constants[name]


def statuses() -> dict[int, str]:
    """The names of kplus_status_t by value, without their prefix."""
    enumerators = interface().enums["kplus_status_t"]
    return {value: name.removeprefix("kKplus") for name, value in enumerators.items()}


def prefix(level: int) -> str:
    """The level's scheme, as C names it."""
    return "mlkem" if level in KEM_LEVELS else "mldsa"


def size(level: int, what: str) -> int:
    return constant(f"KPLUS_{prefix(level).upper()}{level}_{what}_BYTES")


class FirmwareError(KplusError):
    """A call returned a status other than kKplusOk."""

    def __init__(self, function: str, status: str) -> None:
        super().__init__(f"{function} returned kKplus{status}")
        self.status = status


def status_of(target: Target, function: str, *arguments: Argument) -> str:
    """Makes a call, and returns the name of its status."""
    return statuses()[target.call(function, *arguments)]


def checked(target: Target, function: str, *arguments: Argument) -> None:
    status = status_of(target, function, *arguments)
    if status != "Ok":
        raise FirmwareError(function, status)


def open_otbn(target: Target) -> Buffer:
    handle = target.room_for("kplus_otbn_t")
    checked(target, "kplus_otbn_open", handle)
    return handle


class Message(NamedTuple):
    data: bytes
    context: bytes = b""
    form: int = 0  # A kplus_mldsa_form_t.

    @classmethod
    def of_mu(cls, mu: bytes) -> "Message":
        return cls(mu, form=constant("kKplusMu"))


@dataclass
class Calls:
    """A scheme's calls. Each starts with OTBN cold, and leaves its buffers here to be inspected."""

    target: Target
    level: int
    backend: str = "otbn"
    _: KW_ONLY
    secret: bool = False  # Marks the secrets for memcheck.
    cycles: int = 0  # Of the last operation, if the target is Ibex.

    def _reset(self) -> None:
        self.target.free()
        self.cycles = 0

    def _call(self, name: str, *arguments: Argument) -> None:
        function = f"kplus_{prefix(self.level)}_{name}"
        status = status_of(self.target, function, *arguments)
        self.cycles += self.target["cycles"] if isinstance(self.target, EarlGrey) else 0
        if status != "Ok":
            raise FirmwareError(function, status)

    def _begin(self, room: int) -> Buffer:
        """The struct that every call takes first, with a workspace of `room` bytes."""
        self._reset()
        self.workspace = self.target.allocate(room)
        self.otbn = open_otbn(self.target) if self.backend != "ibex" else None
        name = f"kplus_{prefix(self.level)}"
        return self.target.structure(
            f"{name}_t",
            level=f"{name}{self.level}",
            backend=f"{name}_on_{self.backend}",
            otbn=self.otbn,
            workspace=self.workspace,
            workspace_bytes=room,
        )

    def begin(self) -> Buffer:
        return self._begin(size(self.level, "WORKSPACE"))

    def _output(self, what: str) -> Buffer:
        return self.target.allocate(size(self.level, what))

    def _secret(self, data: bytes) -> Buffer:
        buffer = self.target.allocate(data)
        if self.secret:
            self.target.request("secret", *buffer)
        return buffer

    def keygen(self, seed: bytes) -> tuple[bytes, bytes]:
        """The public key and the expanded private key."""
        scheme = self.begin()
        self.outputs = [self._output("PUBLIC_KEY"), self._output("PRIVATE_KEY")]
        self._call("keygen", scheme, self._secret(seed), *self.outputs)
        return self.target.read(self.outputs[0]), self.target.read(self.outputs[1])


@dataclass
class Kem(Calls):
    """ML-KEM's calls."""

    def _shared_secret(self) -> Buffer:
        return self.target.allocate(constant("KPLUS_MLKEM_SECRET_BYTES"))

    def encaps(self, key: bytes, random: bytes) -> tuple[bytes, bytes]:
        """The ciphertext and the secret."""
        mlkem = self.begin()
        self.outputs = [self._output("CIPHERTEXT"), self._shared_secret()]
        self._call("encaps", mlkem, key, len(key), self._secret(random), *self.outputs)
        return self.target.read(self.outputs[0]), self.target.read(self.outputs[1])

    def decaps(self, key: bytes, ciphertext: bytes) -> bytes:
        mlkem = self.begin()
        self.outputs = [self._shared_secret()]
        inputs = self._secret(key), len(key), ciphertext, len(ciphertext)
        self._call("decaps", mlkem, *inputs, *self.outputs)
        return self.target.read(self.outputs[0])

    def check_pair(self, public: bytes, private: bytes, random: bytes) -> None:
        mlkem = self.begin()
        keys = public, len(public), self._secret(private), len(private)
        self._call("check_pair", mlkem, *keys, self._secret(random))

    def self_test(self) -> None:
        self._call("self_test", self.begin())


@dataclass
class Scheme(Calls):
    """ML-DSA's calls."""

    fast: bool = True
    prepared: bool = False  # Signing and verification prepare their key first.

    def begin(self, extra: int = 0) -> Buffer:
        fast = "PREPARED_WORKSPACE" if self.prepared else "FAST_WORKSPACE"
        return self._begin(size(self.level, fast if self.fast else "WORKSPACE") + extra)

    def message(self, message: Message) -> Buffer:
        """As a kplus_mldsa_message_t."""
        data, context, form = message
        return self.target.structure(
            "kplus_mldsa_message_t",
            bytes=data,
            length=len(data),
            context=context,
            context_length=len(context),
            form=form,
        )

    def check_key(self, key: bytes) -> None:
        self._call("check_key", self.begin(), self._secret(key), len(key))

    def prepare(self, mldsa: Buffer, kind: str, key: bytes) -> Buffer:
        """A kplus_mldsa_prepared_t with a "private" or a "public" key. Its memory is the output."""
        memory = self._output(f"PREPARED_{kind.upper()}")
        self.outputs = [memory]
        prepared = self.target.structure("kplus_mldsa_prepared_t", memory, memory.size)
        stored = self._secret(key) if kind == "private" else key
        self._call(f"prepare_{kind}", mldsa, stored, len(key), prepared)
        return prepared

    def sign(
        self,
        key: bytes,
        message: Message,
        random: bytes | None = DETERMINISTIC,
        check_with: bytes | None = None,
    ) -> bytes:
        expands = len(key) == constant("KPLUS_MLDSA_SEED_BYTES") and not self.prepared
        mldsa = self.begin(size(self.level, "PRIVATE_KEY") if expands else 0)
        inputs = self.message(message), random and self._secret(random), check_with
        prepared = self.prepare(mldsa, "private", key) if self.prepared else None
        self.outputs = [self._output("SIGNATURE")]
        if prepared:
            self._call("sign_prepared", mldsa, prepared, *inputs, *self.outputs)
        else:
            self._call("sign", mldsa, self._secret(key), len(key), *inputs, *self.outputs)
        return self.target.read(self.outputs[0])

    def verify(self, key: bytes, message: Message, signature: bytes) -> bool:
        mldsa = self.begin()
        inputs = self.message(message), signature, len(signature)
        try:
            if self.prepared:
                self._call("verify_prepared", mldsa, self.prepare(mldsa, "public", key), *inputs)
            else:
                self._call("verify", mldsa, key, len(key), *inputs)
        except FirmwareError as error:
            if error.status != "InvalidSignature":
                raise
            return False
        return True

    def stream(self, key: bytes, context: bytes, pieces: Iterable[bytes]) -> bytes:
        """mu for a message in pieces, each in the same memory."""
        self._reset()
        stream = self.target.room_for("kplus_mldsa_stream_t")
        mu = self.target.allocate(constant("KPLUS_MLDSA_MU_BYTES"))
        self._call(
            "stream_start", stream, f"kplus_mldsa{self.level}", key, len(key), context, len(context)
        )
        room = self.target.allocate(1)
        for piece in pieces:
            room = room if room.size >= len(piece) else self.target.allocate(len(piece))
            self.target.write(room.address, piece)
            self._call("stream_update", stream, room, len(piece))
        self._call("stream_finish", stream, mu)
        return self.target.read(mu)

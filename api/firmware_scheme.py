"""What MLDSA and MLKEM share: a level of the firmware, started afresh for each call."""

import contextlib
import secrets
from collections.abc import Iterator
from typing import ClassVar, Generic, Literal, NamedTuple, TypeVar, get_args

from kplus.api import arguments
from kplus.api.arguments import Bytes
from kplus.api.calls import Calls
from kplus.api.keys import Algorithm
from kplus.simulators.artefacts import native_firmware
from kplus.simulators.target import EarlGrey, Target
from kplus.toolchain.artefacts import firmware

Backend = Literal["otbn", "ibex"]
Simulator = Literal["system", "native"]
SchemeCalls = TypeVar("SchemeCalls", bound=Calls)


class KeyPair(NamedTuple):
    public_key: bytes
    private_key: bytes

    def __repr__(self) -> str:  # A notebook or a log would keep the private key.
        return f"<KeyPair with public key {self.public_key[:8].hex()}...>"


class FirmwareScheme(Generic[SchemeCalls]):
    _algorithm: ClassVar[Algorithm]
    _calls: type[SchemeCalls]

    def __init__(self, level: int, backend: Backend, on: Simulator) -> None:
        self.level = arguments.choice("level", level, self._algorithm.levels)
        self.backend: str = arguments.choice("backend", backend, get_args(Backend))
        self.on: str = arguments.choice("on", on, get_args(Simulator))
        self.steps: dict[str, int] = {}

    @property
    def cycles(self) -> int | None:
        """Those of the last call, if they were counted."""
        return sum(self.steps.values()) if self.steps else None

    def keygen(self, seed: Bytes | None = None, *, expanded: bool = False) -> KeyPair:
        """From a seed, or from fresh bytes. The private key is that seed, unless `expanded`."""
        expanded, length = arguments.flag("expanded", expanded), self._algorithm.seed_bytes
        seed = secrets.token_bytes(length) if seed is None else seed
        seed = arguments.byte_string("seed", seed, length)
        with self._firmware() as calls:
            public, private = calls.keygen(seed)
            self._count("key generation", calls)
        return KeyPair(public, private if expanded else seed)

    def _public_key(self, key: Bytes) -> bytes:
        return arguments.byte_string("public_key", key, self._algorithm.public_bytes(self.level))

    def _private_key(self, key: Bytes) -> bytes:
        lengths = self._algorithm.seed_bytes, self._algorithm.expanded_bytes(self.level)
        return arguments.byte_string("private_key", key, *lengths)

    @contextlib.contextmanager
    def _firmware(self) -> Iterator[SchemeCalls]:
        self.steps = {}
        with EarlGrey(firmware()) if self.on == "system" else Target(native_firmware()) as target:
            yield self._calls(target, self.level, self.backend)

    def _count(self, step: str, calls: Calls) -> None:
        if self.on == "system":
            self.steps[step] = calls.cycles

"""What the benchmarks sign, and the results that every measured build must give.

The results come from the library built for this machine, which takes no simulated time, and the
outside reference checks them.
"""

import functools
import hashlib
from dataclasses import dataclass

from kplus.api.calls import Message, Scheme
from kplus.api.schoolbook import confirm
from kplus.bench.mldsa.attempts import count_attempts
from kplus.checks import reference
from kplus.simulators.artefacts import native_firmware
from kplus.simulators.target import Target

SEED = hashlib.sha256(b"kplus benchmark").digest()
RANDOM = hashlib.sha256(b"kplus benchmark randomness").digest()

MESSAGES = tuple(bytes([number]) * 32 for number in range(16))
# For the rows that make one call. At level 44 it takes several attempts to sign.
ONE_MESSAGE = (MESSAGES[7],)
# It stands for a firmware image, such as secure boot verifies.
IMAGE = hashlib.shake_128(b"kplus benchmark image").digest(64 * 1024)


@dataclass(frozen=True)
class Case:
    """The key pair of SEED, and its signature of a message with RANDOM and an empty context."""

    level: int
    public: bytes
    private: bytes
    message: bytes
    signature: bytes

    @property
    def attempts(self) -> int:
        return count_attempts(self.level, self.private, self.message, RANDOM, self.signature)


@functools.cache
def cases(level: int, messages: tuple[bytes, ...]) -> list[Case]:
    with Target(native_firmware()) as target:
        scheme = Scheme(target, level)
        public, private = scheme.keygen(SEED)
        signatures = {data: scheme.sign(private, Message(data), RANDOM) for data in messages}
    confirm(public == reference.public_key(level, SEED), "key generation")
    for data, signature in signatures.items():
        confirm(reference.verifies(level, public, Message(data), signature), "signing")
    return [Case(level, public, private, *signed) for signed in signatures.items()]

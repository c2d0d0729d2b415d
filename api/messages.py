"""A message to sign or verify, and its digest if it is hashed first."""

import hashlib
import io
import os
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kplus.api import arguments
from kplus.api.arguments import Bytes
from kplus.api.calls import Message, constant
from kplus.gen.errors import KplusError
from kplus.toolchain.inputs import MIB, named, opened, status_of

MessageSource = Bytes | os.PathLike[str]

MAX_BYTES = 2**30


class _Hash(NamedTuple):
    function: str  # hashlib's name.
    form: str  # The kplus_mldsa_form_t.
    length: tuple[int, ...] = ()  # In bytes, if the function needs to be told.


# By ACVP's names.
HASHES = {
    "SHA2-224": _Hash("sha224", "kKplusSha224"),
    "SHA2-256": _Hash("sha256", "kKplusSha256"),
    "SHA2-384": _Hash("sha384", "kKplusSha384"),
    "SHA2-512": _Hash("sha512", "kKplusSha512"),
    "SHA2-512/224": _Hash("sha512_224", "kKplusSha512_224"),
    "SHA2-512/256": _Hash("sha512_256", "kKplusSha512_256"),
    "SHA3-224": _Hash("sha3_224", "kKplusSha3_224"),
    "SHA3-256": _Hash("sha3_256", "kKplusSha3_256"),
    "SHA3-384": _Hash("sha3_384", "kKplusSha3_384"),
    "SHA3-512": _Hash("sha3_512", "kKplusSha3_512"),
    "SHAKE-128": _Hash("shake_128", "kKplusShake128", (32,)),
    "SHAKE-256": _Hash("shake_256", "kKplusShake256", (64,)),
}


def _letters_and_digits(name: str) -> str:
    return re.sub(r"[-_/ ]", "", name.lower())


def hash_named(name: object) -> str:
    """ACVP's name for a hash, from that or a usual spelling, such as SHA-512 or sha3_256."""
    for ours, entry in HASHES.items():
        spellings = map(_letters_and_digits, (ours, entry.function))
        if isinstance(name, str) and _letters_and_digits(name) in spellings:
            return ours
    raise KplusError(f"there is no hash {name!r:.40} for HashML-DSA; there are {', '.join(HASHES)}")


def prehashed(pieces: Iterable[bytes], context: bytes, name: str) -> Message:
    """HashML-DSA's message, for a hash of HASHES."""
    function, form, length = HASHES[name]
    state = hashlib.new(function)
    for piece in pieces:
        state.update(piece)
    return Message(state.digest(*length), context, constant(form))


def pieces_of(message: object) -> Iterator[bytes]:
    """A MiB at a time, so that memory stays constant however long a file is."""
    if isinstance(message, os.PathLike):
        name, length = os.fspath(message), status_of(named(message)).st_size
    elif isinstance(message, Bytes):
        name, length = "message", memoryview(message).nbytes
    else:
        kind = type(message).__name__
        raise KplusError(f"message is of type {kind}, and must be bytes or a file's Path")
    too_long = KplusError(f"{name}: larger than the limit of 1 GiB for a message")
    if length > MAX_BYTES:
        raise too_long
    with (
        io.BytesIO(bytes(message))
        if isinstance(message, Bytes)
        else opened(named(message)) as stream
    ):
        for _ in range(MAX_BYTES // MIB):
            if not (piece := stream.read(MIB)):
                return
            yield piece
        if stream.read(1):  # A pipe's length shows only now.
            raise too_long


def checked_context(context: object) -> bytes:
    data = arguments.byte_string("context", context)
    if len(data) > (limit := constant("KPLUS_MLDSA_MAX_CONTEXT_BYTES")):
        raise KplusError(f"context has {len(data):,} bytes, and the limit is {limit}")
    return data

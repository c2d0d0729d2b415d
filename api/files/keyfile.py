"""Writing keys as PEM: PKCS#8 and SubjectPublicKeyInfo."""

import base64
import textwrap
from pathlib import Path

from kplus.api import arguments
from kplus.api.arguments import Bytes, PathName
from kplus.api.files.keyblocks import PRIVATE, PUBLIC
from kplus.api.files.keyder import private_der, public_der
from kplus.api.files.keyreading import read_public_key
from kplus.api.files.output import Kind, Output
from kplus.api.files.saving import save
from kplus.api.keys import ALL_LEVELS, Key, algorithm_of, key_of_seed
from kplus.gen.errors import KplusError
from kplus.toolchain.inputs import STANDARD, read_whole


def _pem(label: str, der: bytes) -> bytes:
    body = textwrap.fill(base64.b64encode(der).decode(), 64)
    return f"-----BEGIN {label}-----\n{body}\n-----END {label}-----\n".encode()


def _holds_only_a_public_key(path: Path) -> bool:
    """The PEM reader skips whatever surrounds a key, so the key is encoded again and compared."""
    der, data = public_der(read_public_key(path)), read_whole(path)
    return data == der or b"".join(data.split()) == b"".join(_pem(PUBLIC, der).split())


PUBLIC_KEY = Kind(
    _holds_only_a_public_key,
    "exists and is not a public key alone, of ML-DSA or ML-KEM, so it is never overwritten",
)
PRIVATE_KEY = Kind(
    lambda _: False,
    "exists, and a private key's file is never overwritten",
    streams=False,
    secret=True,
)


def key_outputs(private: Path, public: Path) -> tuple[Output, Output]:
    """The places for a key pair, if both can be written."""
    outputs = Output(private, PRIVATE_KEY), Output(public, PUBLIC_KEY)
    if STANDARD not in (private, public) and private.resolve() == public.resolve():
        raise KplusError(f"{private}: the two keys need a file each")
    return outputs


def save_keys(key: Key, private: Output, public: Output) -> None:
    # The private key goes first: its file was new or empty, so a later failure can take it back.
    save((private, _pem(PRIVATE, private_der(key))), (public, _pem(PUBLIC, public_der(key))))


def write_keys(level: int, private_key: Bytes, private: PathName, public: PathName) -> None:
    """Writes the key pair of a seed as two PEM files, or neither."""
    level = arguments.choice("level", level, ALL_LEVELS)
    seed = arguments.byte_string(
        "private_key, as a seed,", private_key, algorithm_of(level).seed_bytes
    )
    outputs = key_outputs(arguments.path("private", private), arguments.path("public", public))
    save_keys(key_of_seed(level, seed), *outputs)

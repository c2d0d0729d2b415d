"""ML-DSA keys as PKCS#8 and SubjectPublicKeyInfo, through PyPI's cryptography."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization as s
from cryptography.hazmat.primitives.asymmetric import mldsa

from kplus.api import arguments
from kplus.api.arguments import Bytes, PathName
from kplus.api.calls import LEVELS
from kplus.api.files.output import Kind, Output
from kplus.api.files.reading import read_whole
from kplus.api.files.saving import save
from kplus.gen.errors import KplusError

_SEED_BYTES = 32


@dataclass(frozen=True)
class Key:
    level: int
    public_key: bytes
    private_key: bytes = field(default=b"", repr=False)  # The seed, if the file holds one.


def private_key_type(level: int) -> Any:
    return getattr(mldsa, f"MLDSA{level}PrivateKey")


def public_key_type(level: int) -> Any:
    return getattr(mldsa, f"MLDSA{level}PublicKey")


def public_from_seed(level: int, seed: bytes) -> bytes:
    return bytes(private_key_type(level).from_seed_bytes(seed).public_key().public_bytes_raw())


def _load(
    path: Path,
    kind: str,
    pem: Callable[[bytes], Any],
    der: Callable[[bytes], Any],
    key_type: Callable[[int], Any],
) -> tuple[int, Any]:
    data = read_whole(path)
    try:
        key = pem(data) if b"-----BEGIN" in data else der(data)
    except TypeError:
        raise KplusError(f"{path}: the key is encrypted; decrypt it first") from None
    except (ValueError, UnsupportedAlgorithm) as error:
        cause = str(error).split(". ")[0]
        if {"private": b"BEGIN PUBLIC KEY", "public": b"PRIVATE KEY---"}[kind] in data:
            cause = "it is the other half of the pair"
        elif b"-----BEGIN" not in data and not data.startswith(b"\x30"):
            cause = "it has no -----BEGIN line in ASCII" if data else "it is empty"
        raise KplusError(f"{path}: not a {kind} key in PEM or DER: {cause}") from None
    for level in LEVELS:
        if isinstance(key, key_type(level)):
            return level, key
    raise KplusError(f"{path}: holds a {kind} key, but not one for ML-DSA")


def read_private_key(path: PathName) -> Key:
    """Unencrypted PKCS#8 with the seed, as PEM or DER."""
    path = arguments.path("path", path)
    loaders = (
        lambda data: s.load_pem_private_key(data, None),
        lambda data: s.load_der_private_key(data, None),
    )
    level, key = _load(path, "private", *loaders, private_key_type)
    return Key(level, key.public_key().public_bytes_raw(), key.private_bytes_raw())


def read_public_key(path: PathName) -> Key:
    """SubjectPublicKeyInfo, as PEM or DER."""
    path = arguments.path("path", path)
    level, key = _load(
        path, "public", s.load_pem_public_key, s.load_der_public_key, public_key_type
    )
    return Key(level, key.public_bytes_raw())


def private_pem(key: Key) -> bytes:
    private = private_key_type(key.level).from_seed_bytes(key.private_key)
    return bytes(private.private_bytes(s.Encoding.PEM, s.PrivateFormat.PKCS8, s.NoEncryption()))


def encode_public(key: Key, encoding: s.Encoding = s.Encoding.PEM) -> bytes:
    public = public_key_type(key.level).from_public_bytes(key.public_key)
    return bytes(public.public_bytes(encoding, s.PublicFormat.SubjectPublicKeyInfo))


def _holds_only_a_public_key(path: Path) -> bool:
    """The PEM reader skips whatever surrounds a key, so the key is encoded again and compared."""
    key, data = read_public_key(path), read_whole(path)
    is_pem = b"".join(data.split()) == b"".join(encode_public(key).split())
    return is_pem or data == encode_public(key, s.Encoding.DER)


PUBLIC_KEY = Kind(
    _holds_only_a_public_key,
    "exists and is not an ML-DSA public key alone, so it is never overwritten",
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
    if private.resolve() == public.resolve():
        raise KplusError(f"{private}: the two keys need a file each")
    return outputs


def save_keys(key: Key, private: Output, public: Output) -> None:
    # The private key goes first: its file was new or empty, so a later failure can take it back.
    save((private, private_pem(key)), (public, encode_public(key)))


def write_keys(level: int, private_key: Bytes, private: PathName, public: PathName) -> None:
    """Writes the key pair of a seed as two PEM files, or neither."""
    level = arguments.choice("level", level, LEVELS)
    seed = arguments.byte_string("private_key, as a seed,", private_key, _SEED_BYTES)
    outputs = key_outputs(arguments.path("private", private), arguments.path("public", public))
    save_keys(Key(level, public_from_seed(level, seed), seed), *outputs)

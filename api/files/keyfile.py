"""Writing ML-DSA keys as PKCS#8 and SubjectPublicKeyInfo, through PyPI's cryptography."""

from pathlib import Path

from cryptography.hazmat.primitives import serialization as s

from kplus.api import arguments
from kplus.api.arguments import Bytes, PathName
from kplus.api.calls import LEVELS
from kplus.api.files.keyreading import read_public_key
from kplus.api.files.output import Kind, Output
from kplus.api.files.saving import save
from kplus.api.keys import SEED_BYTES, Key, key_of_seed, private_key_type, public_key_type
from kplus.gen.errors import KplusError
from kplus.toolchain.inputs import STANDARD, read_whole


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
    if STANDARD not in (private, public) and private.resolve() == public.resolve():
        raise KplusError(f"{private}: the two keys need a file each")
    return outputs


def save_keys(key: Key, private: Output, public: Output) -> None:
    # The private key goes first: its file was new or empty, so a later failure can take it back.
    save((private, private_pem(key)), (public, encode_public(key)))


def write_keys(level: int, private_key: Bytes, private: PathName, public: PathName) -> None:
    """Writes the key pair of a seed as two PEM files, or neither."""
    level = arguments.choice("level", level, LEVELS)
    seed = arguments.byte_string("private_key, as a seed,", private_key, SEED_BYTES)
    outputs = key_outputs(arguments.path("private", private), arguments.path("public", public))
    save_keys(key_of_seed(level, seed), *outputs)

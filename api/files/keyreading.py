"""Choosing the one ML-DSA key that a file holds."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from kplus.api import arguments, keys
from kplus.api.arguments import Bytes, PathName
from kplus.api.calls import LEVELS
from kplus.api.files import keyblocks as kinds
from kplus.api.files import keyder
from kplus.api.files.keyblocks import RAW_FORMS, Block, blocks_of, what_else
from kplus.api.keys import Key
from kplus.gen.errors import KplusError, concerning
from kplus.toolchain.inputs import decode, read_whole

_LABELS = {
    "private": {kinds.PRIVATE, kinds.ENCRYPTED, kinds.RAW_SEED, kinds.RAW_EXPANDED},
    "public": {kinds.PUBLIC, kinds.CERTIFICATE, kinds.RAW_PUBLIC},
}


@contextlib.contextmanager
def _blocks(path: Path, half: str) -> Iterator[list[Block]]:
    """Those with the "private" or the "public" half. A refusal gains the file's name."""
    data = read_whole(path)
    with concerning(path):
        blocks = blocks_of(data)
        wanted = [block for block in blocks if block.label in _LABELS[half]]
        if not wanted:
            labels = list(dict.fromkeys(block.label for block in blocks))
            cause = f"it holds: {', '.join(labels)}" if labels else what_else(data, _LABELS[half])
            if any(label in known for label in labels for known in _LABELS.values()):
                cause += ", which is the other half of the pair"
            raise KplusError(f"not a {half} key for ML-DSA: {cause}")
        yield wanted


def _only_key(values: Sequence[Any], read: Callable[[Any], Key]) -> Key:
    """Keys of other algorithms are passed over, if there is one for ML-DSA."""
    found: dict[bytes, Key] = {}
    foreign = []
    for value in values:
        try:
            key = read(value)
            found.setdefault(key.public_key, key)
        except keyder.ForeignKey as refusal:
            foreign.append(refusal)
    if len(found) > 1:
        raise KplusError(f"holds {len(found)} different ML-DSA keys; keep the one that you mean")
    if not found:
        raise foreign[0]
    return next(iter(found.values()))


def _raw_level(data: bytes, given: int | None = None) -> int:
    level = RAW_FORMS[len(data)][1] or given
    if level is None:
        raise KplusError("a raw seed does not tell its level; give it with --level 44, 65 or 87")
    return level


def read_private_key(
    path: PathName, *, password: Bytes | None = None, level: int | None = None
) -> Key:
    """From PKCS#8 or raw bytes. A raw seed needs `level`, and any other key must agree with it."""
    level = None if level is None else arguments.choice("level", level, LEVELS)
    secret = None if password is None else arguments.byte_string("password", password)

    def read(block: Block) -> Key:
        label, value = block
        if label == kinds.RAW_SEED:
            return keys.key_of_seed(_raw_level(value, level), value)
        if label == kinds.RAW_EXPANDED:
            return keys.key_of_expanded(_raw_level(value), value)
        if label == kinds.PRIVATE:
            return keyder.private_key(value)
        if secret is None:
            raise KplusError("the key is encrypted; give its password with --password-file")
        from kplus.api.files.keycipher import decrypted  # Its ASN.1 modules take long to import.

        return keyder.private_key(decrypted(value, secret))

    with _blocks(arguments.path("path", path), "private") as blocks:
        key = _only_key(blocks, read)
        if level not in (None, key.level):
            raise KplusError(f"holds a key for ML-DSA-{key.level}, and not for level {level}")
    return key


def read_public_key(path: PathName) -> Key:
    """From SubjectPublicKeyInfo, a certificate or raw bytes. Of a chain, it takes the leaf's."""
    with _blocks(arguments.path("path", path), "public") as blocks:
        if blocks[0].label == kinds.RAW_PUBLIC:
            return Key(_raw_level(blocks[0].value), blocks[0].value)
        certificates = [value for label, value in blocks if label == kinds.CERTIFICATE]
        bare = [value for label, value in blocks if label == kinds.PUBLIC]
        return _only_key([*bare, *keyder.leaf_keys(certificates)], keyder.public_key)


def read_password(path: Path) -> bytes:
    """The file's first line, as OpenSSL takes it. Bytes that are not UTF-8 stay as they are."""
    try:
        text = decode(read_whole(path), "surrogateescape")
    except UnicodeDecodeError:
        raise KplusError(f"{path}: starts as UTF-16 text, but is not") from None
    return text.partition("\n")[0].removesuffix("\r").encode(errors="surrogateescape")

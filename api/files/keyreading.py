"""Choosing the one key, of ML-DSA or ML-KEM, that a file holds."""

import contextlib
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from kplus.api import arguments, keys
from kplus.api.arguments import Bytes, PathName
from kplus.api.files import keyblocks as kinds
from kplus.api.files import keyder
from kplus.api.files.keyblocks import RAW_FORMS, Block, blocks_of, what_else
from kplus.api.keys import ALGORITHMS, Algorithm, Key
from kplus.gen.errors import KplusError, concerning
from kplus.toolchain.inputs import decode, read_whole

_LABELS = {
    "private": {kinds.PRIVATE, kinds.ENCRYPTED, kinds.RAW_SEED, kinds.RAW_EXPANDED},
    "public": {kinds.PUBLIC, kinds.CERTIFICATE, kinds.RAW_PUBLIC},
}


def _wanted(algorithm: object) -> list[Algorithm]:
    if algorithm is None:
        return list(ALGORITHMS.values())
    return [ALGORITHMS[arguments.choice("algorithm", algorithm, list(ALGORITHMS))]]


@contextlib.contextmanager
def _blocks(path: Path, half: str, wanted: Collection[Algorithm]) -> Iterator[list[Block]]:
    """Those with the "private" or the "public" half. A refusal gains the file's name."""
    data = read_whole(path)
    with concerning(path):
        blocks = blocks_of(data)
        of_half = [block for block in blocks if block.label in _LABELS[half]]
        if not of_half:
            labels = list(dict.fromkeys(block.label for block in blocks))
            cause = (
                f"it holds: {', '.join(labels)}"
                if labels
                else what_else(data, _LABELS[half], wanted)
            )
            if any(label in known for label in labels for known in _LABELS.values()):
                cause += ", which is the other half of the pair"
            raise KplusError(f"not a {half} key for {keyder.either(wanted)}: {cause}")
        yield of_half


def _only_key(values: Sequence[Any], read: Callable[[Any], Key]) -> Key:
    """Keys of other algorithms are passed over, if there is one that is wanted."""
    found: dict[bytes, Key] = {}
    foreign = []
    for value in values:
        try:
            key = read(value)
            found.setdefault(key.public_key, key)
        except keyder.ForeignKey as refusal:
            foreign.append(refusal)
    if len(found) > 1:
        names = " and ".join(sorted({key.algorithm for key in found.values()}))
        raise KplusError(f"holds {len(found)} different {names} keys; keep the one that you mean")
    if not found:
        raise foreign[0]
    return next(iter(found.values()))


def _raw_level(data: bytes, wanted: Collection[Algorithm], given: int | None = None) -> int:
    _, algorithm, level = RAW_FORMS[len(data)]
    name = keys.level_name(level) if level else algorithm.name
    keyder.check_wanted(algorithm, f"{name}, by its length", wanted)
    level = level or given
    if level is None:
        *others, last = algorithm.levels
        choices = f"{', '.join(map(str, others))} or {last}"
        raise KplusError(f"a raw seed does not tell its level; give it with --level {choices}")
    return level


def read_private_key(
    path: PathName,
    *,
    password: Bytes | None = None,
    level: int | None = None,
    algorithm: str | None = None,
) -> Key:
    """From PKCS#8 or raw bytes. A raw seed needs `level`, and any other key must agree with it."""
    wanted = _wanted(algorithm)
    if level is not None:
        level = arguments.choice("level", level, [n for each in wanted for n in each.levels])
        wanted = [keys.algorithm_of(level)]
    secret = None if password is None else arguments.byte_string("password", password)

    def read(block: Block) -> Key:
        label, value = block
        if label == kinds.RAW_SEED:
            return keys.key_of_seed(_raw_level(value, wanted, level), value)
        if label == kinds.RAW_EXPANDED:
            return keys.key_of_expanded(_raw_level(value, wanted), value)
        if label == kinds.PRIVATE:
            return keyder.private_key(value, wanted)
        if secret is None:
            raise KplusError("the key is encrypted; give its password with --password-file")
        from kplus.api.files.keycipher import decrypted  # Its ASN.1 modules take long to import.

        return keyder.private_key(decrypted(value, secret), wanted)

    with _blocks(arguments.path("path", path), "private", wanted) as blocks:
        key = _only_key(blocks, read)
        if level not in (None, key.level):
            raise KplusError(
                f"holds a key for {keys.level_name(key.level)}, and not for level {level}"
            )
    return key


def read_public_key(path: PathName, *, algorithm: str | None = None) -> Key:
    """From SubjectPublicKeyInfo, a certificate or raw bytes. Of a chain, it takes the leaf's."""
    wanted = _wanted(algorithm)
    with _blocks(arguments.path("path", path), "public", wanted) as blocks:
        if blocks[0].label == kinds.RAW_PUBLIC:
            return keys.key_of_public(_raw_level(blocks[0].value, wanted), blocks[0].value)
        certificates = [value for label, value in blocks if label == kinds.CERTIFICATE]
        bare = [value for label, value in blocks if label == kinds.PUBLIC]
        infos = [*bare, *keyder.leaf_keys(certificates)]
        return _only_key(infos, lambda info: keyder.public_key(info, wanted))


def read_password(path: Path) -> bytes:
    """The file's first line, as OpenSSL takes it. Bytes that are not UTF-8 stay as they are."""
    try:
        text = decode(read_whole(path), "surrogateescape")
    except UnicodeDecodeError:
        raise KplusError(f"{path}: starts as UTF-16 text, but is not") from None
    return text.partition("\n")[0].removesuffix("\r").encode(errors="surrogateescape")

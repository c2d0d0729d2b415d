"""What a key's file holds, whether it is PEM, DER, raw bytes or hexadecimal."""

import base64
import re
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from kplus.api.files.keyder import decoded
from kplus.api.keys import ALGORITHMS, Algorithm
from kplus.gen.errors import KplusError
from kplus.toolchain.inputs import decode

MOST_BLOCKS = 200

# The labels of blocks. Those of ASN.1's structures are PEM's.
PRIVATE, ENCRYPTED = "PRIVATE KEY", "ENCRYPTED PRIVATE KEY"
PUBLIC, CERTIFICATE = "PUBLIC KEY", "CERTIFICATE"
RAW_SEED, RAW_EXPANDED, RAW_PUBLIC = "raw seed", "raw private key", "raw public key"


class RawForm(NamedTuple):
    label: str
    algorithm: Algorithm
    level: int | None  # If the length tells it.


def _raw_forms(algorithm: Algorithm) -> Iterator[tuple[int, RawForm]]:
    yield algorithm.seed_bytes, RawForm(RAW_SEED, algorithm, None)
    for label, length in (
        (RAW_EXPANDED, algorithm.expanded_bytes),
        (RAW_PUBLIC, algorithm.public_bytes),
    ):
        yield from ((length(level), RawForm(label, algorithm, level)) for level in algorithm.levels)


# By length. No two have the same.
RAW_FORMS = dict(pair for algorithm in ALGORITHMS.values() for pair in _raw_forms(algorithm))
_OTHER_TEXTS = {
    r'"kty"\s*:': "it is a JWK (JSON Web Key); convert it to PEM, DER or raw bytes",
    r"\A\s*(ssh|ecdsa|sk)-[\w@.-]+ AAAA": "it is an OpenSSH key",
    r"\A\s*MI?[A-Za-z0-9+/\s]{60,}=*\s*\Z": "it is base64 without PEM's BEGIN and END lines",
    r"\A\s*\Z": "it is empty",
}
_BEGIN = re.compile(r"-----BEGIN ([ -,.-~]{1,60})-----")
_HEXADECIMAL = re.compile(r"(?:0[xX])?((?:[0-9a-fA-F]{2})+)")


class Block(NamedTuple):
    label: str
    value: Any  # ASN.1's value, the raw bytes, or None for a label that kplus does not read.


def _structures() -> dict[str, Any]:
    """By label. Their modules take long to import, so a command that reads no key leaves them."""
    from pyasn1_modules import rfc5280, rfc5958

    return {
        PRIVATE: rfc5958.OneAsymmetricKey(),
        ENCRYPTED: rfc5958.EncryptedPrivateKeyInfo(),
        PUBLIC: rfc5280.SubjectPublicKeyInfo(),
        CERTIFICATE: rfc5280.Certificate(),
    }


def _other_structures() -> dict[str, Any]:
    """These are recognised in DER only so that a refusal can name them."""
    from pyasn1_modules import rfc2986, rfc5915, rfc7292, rfc8017

    return {
        "CERTIFICATE REQUEST": rfc2986.CertificationRequest(),
        "EC PRIVATE KEY": rfc5915.ECPrivateKey(),
        "RSA PRIVATE KEY": rfc8017.RSAPrivateKey(),
        "PKCS#12": rfc7292.PFX(),
    }


def hexadecimal(text: str) -> bytes | None:
    """The bytes that the text spells, if it does. White space, and 0x at the start, are ignored."""
    digits = _HEXADECIMAL.fullmatch("".join(text.split()))
    return bytes.fromhex(digits[1]) if digits else None


def raw_or_hexadecimal(data: bytes, length: int) -> bytes:
    """A value of that length, in either form. The caller checks the length of what it gets."""
    return data if len(data) == length else hexadecimal(decode(data)) or data


def _pem_block(label: str, text: str) -> Block:
    """`text` follows the BEGIN line."""
    if (structure := _structures().get(label)) is None:
        return Block(label, None)
    body, end, _ = text.partition(f"-----END {label}-----")
    if not end:
        raise KplusError(f"its {label} block has no END line")
    if "Proc-Type:" in body:
        raise KplusError("the key is encrypted by PEM's old headers; save it as encrypted PKCS#8")
    try:
        value = decoded(base64.b64decode("".join(body.split()), validate=True), structure)
    except ValueError:
        raise KplusError(f"its {label} block is not base64") from None
    if value is None:
        raise KplusError(f"its {label} block is damaged, or holds something else")
    return Block(label, value)


def _binary_block(data: bytes) -> Block | None:
    for label, structure in (_structures() | _other_structures()).items():
        if (value := decoded(data, structure)) is not None:
            return Block(label, value)
    return Block(RAW_FORMS[len(data)].label, data) if len(data) in RAW_FORMS else None


def blocks_of(data: bytes) -> list[Block]:
    """In the file's order. There are none if it is no kind of key; `what_else` then says why."""
    text = decode(data)
    _, *labels_and_texts = _BEGIN.split(text)
    if labels_and_texts:
        if len(labels_and_texts) > 2 * MOST_BLOCKS:
            raise KplusError(f"has more than the limit of {MOST_BLOCKS} PEM blocks")
        return list(map(_pem_block, labels_and_texts[::2], labels_and_texts[1::2]))
    spelled = hexadecimal(text)
    # The bytes of a test key, such as 32 times "B", may all be digits by chance.
    block = (spelled and _binary_block(spelled)) or _binary_block(data)
    return [block] if block else []


def what_else(data: bytes, raw_labels: set[str], algorithms: Collection[Algorithm]) -> str:
    """Why a file with no block is not a key, where these algorithms' raw forms would do."""
    text = decode(data)
    for pattern, cause in _OTHER_TEXTS.items():
        if re.search(pattern, text):
            return cause
    lengths = [
        f"{length:,}"
        for length, form in RAW_FORMS.items()
        if form.label in raw_labels and form.algorithm in algorithms
    ]
    return (
        f"it is neither PEM nor a key's DER, and has {len(hexadecimal(text) or data):,} bytes "
        f"where a raw key has {', '.join(lengths[:-1])} or {lengths[-1]}"
    )

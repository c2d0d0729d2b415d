"""Wycheproof and ACVP files for ML-DSA, as cases that run on the firmware."""

import functools
import hashlib
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from kplus.gen.errors import KplusError
from kplus.toolchain.api import DETERMINISTIC, LEVELS, MU, FirmwareError, Message, Mldsa

Fields = dict[str, Any]  # A test's own, over those of its group and its file.

# ACVP's names, in the order of kplus_mldsa_form_t from 1, with hashlib's.
HASHES = {
    "SHA2-256": "sha256",
    "SHA2-384": "sha384",
    "SHA2-512": "sha512",
    "SHA2-224": "sha224",
    "SHA2-512/224": "sha512_224",
    "SHA2-512/256": "sha512_256",
    "SHA3-224": "sha3_224",
    "SHA3-256": "sha3_256",
    "SHA3-384": "sha3_384",
    "SHA3-512": "sha3_512",
    "SHAKE-128": "shake_128",
    "SHAKE-256": "shake_256",
}


class Case(NamedTuple):
    name: str
    level: int
    passes: Callable[[Mldsa], bool]


def prehashed(data: bytes, context: bytes, algorithm: str) -> Message:
    length = {"SHAKE-128": [32], "SHAKE-256": [64]}.get(algorithm, [])
    digest = hashlib.new(HASHES[algorithm], data).digest(*length)
    return Message(digest, context, 1 + list(HASHES).index(algorithm))


def _bytes(fields: Fields, name: str, default: bytes | None = None) -> bytes:
    return default if default is not None and name not in fields else bytes.fromhex(fields[name])


def _random(fields: Fields) -> bytes:
    random = _bytes(fields, "rnd", DETERMINISTIC)
    if len(random) != len(DETERMINISTIC):
        raise ValueError(f"rnd has {len(random)} bytes")
    return random


def _wycheproof_messages(fields: Fields) -> list[Message]:
    """The message and its mu, where the case has each."""
    messages = [Message(_bytes(fields, "mu"), form=MU)] if "mu" in fields else []
    if "msg" in fields or not messages:
        messages.append(Message(_bytes(fields, "msg"), _bytes(fields, "ctx", b"")))
    return messages


def _wycheproof(fields: Fields, scheme: Mldsa) -> bool:
    valid = {"valid": True, "invalid": False}[fields["result"]]
    signature = _bytes(fields, "sig")
    for message in _wycheproof_messages(fields):
        try:
            if fields["type"] == "MlDsaVerify":
                correct = scheme.verify(_bytes(fields, "publicKey"), message, signature) == valid
            else:
                key = _bytes(fields, "privateSeed" if "privateSeed" in fields else "privateKey")
                correct = scheme.sign(key, message, _random(fields)) == signature and valid
                if valid and "privateSeed" in fields and fields.get("publicKey"):
                    correct &= scheme.keygen(key)[0] == _bytes(fields, "publicKey")
        except FirmwareError as error:
            correct = not valid and error.status in ("BadArgument", "BadKey")
        if not correct:
            return False
    return True


def _acvp_message(fields: Fields, tr: bytes) -> Message:
    if fields.get("externalMu"):
        return Message(_bytes(fields, "mu"), form=MU)
    data, context = _bytes(fields, "message"), _bytes(fields, "context", b"")
    if fields.get("signatureInterface", "internal") == "internal":
        # The message is M', which the firmware takes only as mu.
        return Message(hashlib.shake_256(tr + data).digest(64), form=MU)
    return (
        prehashed(data, context, fields["hashAlg"])
        if fields.get("preHash") == "preHash"
        else Message(data, context)
    )


def _acvp(fields: Fields, scheme: Mldsa) -> bool:
    if fields["mode"] == "keyGen":
        seed = _bytes(fields, "seed")
        return len(seed) == 32 and scheme.keygen(seed) == (
            _bytes(fields, "pk"),
            _bytes(fields, "sk"),
        )
    signature = _bytes(fields, "signature")
    if fields["mode"] == "sigGen":
        key = _bytes(fields, "sk")
        return scheme.sign(key, _acvp_message(fields, key[64:128]), _random(fields)) == signature
    key = _bytes(fields, "pk")
    valid = scheme.verify(key, _acvp_message(fields, hashlib.shake_256(key).digest(64)), signature)
    return valid is fields["testPassed"]


def _cases(path: Path, document: Fields) -> Iterator[Case]:
    levels = {f"ML-DSA-{level}": level for level in LEVELS}
    for group in document["testGroups"]:
        for test in group["tests"]:
            fields = {**document, **group, **test}
            check = _acvp if "parameterSet" in fields else _wycheproof
            level = levels[fields.get("parameterSet", fields["algorithm"])]
            yield Case(f"{path}: case {fields['tcId']}", level, functools.partial(check, fields))


def read_cases(path: Path) -> list[Case]:
    try:
        document = json.loads(path.read_bytes())
        # ACVP's protocol wraps a vector set in a list, after its version.
        cases = list(_cases(path, document[-1] if isinstance(document, list) else document))
    except (ValueError, RecursionError) as error:
        raise KplusError(f"{path}: not JSON: {error}") from None
    except (LookupError, TypeError) as error:
        raise KplusError(
            f"{path}: not ML-DSA vectors from Wycheproof or ACVP (at {error})"
        ) from None
    if not cases:
        raise KplusError(f"{path}: holds no test case")
    return cases


def failure(case: Case, scheme: Mldsa) -> str | None:
    """Why the case fails, if it does. One that cannot be run fails."""
    try:
        return None if case.passes(scheme) else "wrong result"
    except KeyError as error:
        return f"it lacks {error}, or that is not supported"
    except (ValueError, TypeError, FirmwareError) as error:
        return str(error)

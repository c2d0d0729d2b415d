"""ML-DSA's cases in Wycheproof and ACVP files."""

import hashlib

from kplus.api.calls import DETERMINISTIC, Message, Scheme, size
from kplus.api.messages import prehashed
from kplus.api.mldsa_keys import SEED_BYTES, TR
from kplus.checks import vector_reasons as reasons
from kplus.checks.vector_fields import bytes_of, expect, has, sized
from kplus.checks.vector_files import Fields

# ACVP's name and Wycheproof's.
_SEEDS = ("seed", "privateSeed")
_PRIVATE_KEYS = ("sk", "privateKey")
_PUBLIC_KEYS = ("pk", "publicKey")


def _random(fields: Fields) -> bytes:
    if has(fields, "deterministic", (True, False), default="rnd" not in fields):
        return DETERMINISTIC
    random = bytes_of(fields, "rnd")
    if len(random) != len(DETERMINISTIC):
        raise ValueError(f"rnd has {len(random)} bytes")
    return random


def _check_seed(fields: Fields, scheme: Scheme) -> None:
    """A seed must give each key that stands beside it."""
    keys = [name for name in (*_PUBLIC_KEYS, *_PRIVATE_KEYS) if fields.get(name)]
    for seed_name in (name for name in _SEEDS if keys and fields.get(name) is not None):
        public, private = scheme.keygen(sized(fields, seed_name, SEED_BYTES))
        for name in keys:
            if bytes_of(fields, name) != (public if name in _PUBLIC_KEYS else private):
                raise ValueError(f"its {seed_name} does not give its {name}")


def _verify(
    fields: Fields, scheme: Scheme, key: bytes, message: Message, signature: bytes, valid: bool
) -> None:
    faults = reasons.message_faults(message)
    if len(key) != size(scheme.level, "PUBLIC_KEY"):
        faults.add(reasons.PUBLIC_KEY_LENGTH)
    else:
        _check_seed(fields, scheme)
    if len(signature) != size(scheme.level, "SIGNATURE"):
        faults.add(reasons.SIGNATURE_LENGTH)
    expect(
        {"Ok"} if valid else reasons.refusals(fields, faults, "InvalidSignature"),
        lambda: "Ok" if scheme.verify(key, message, signature) else "InvalidSignature",
    )


def _sign(
    fields: Fields, scheme: Scheme, key_name: str, message: Message, signature: bytes | None
) -> None:
    """With no `signature`, signing must be refused."""
    key, faults = bytes_of(fields, key_name), reasons.message_faults(message)
    # The firmware takes either form by its length, but the case says which one it means.
    if len(key) == (SEED_BYTES if key_name in _SEEDS else size(scheme.level, "PRIVATE_KEY")):
        _check_seed(fields, scheme)
    elif signature is None:
        faults.add(reasons.PRIVATE_KEY_LENGTH)
    else:
        raise ValueError(f"its {key_name} has {len(key)} bytes")

    def call() -> str:
        made = scheme.sign(key, message, _random(fields))
        if signature is not None and made != signature:
            raise ValueError("wrong result: the signature differs")
        return "Ok"

    expect(reasons.refusals(fields, faults, "BadKey") if signature is None else {"Ok"}, call)


def _wycheproof_messages(fields: Fields) -> list[Message]:
    """The message and its mu, where the case has each."""
    messages = [Message.of_mu(bytes_of(fields, "mu"))] if "mu" in fields else []
    if "msg" in fields or not messages:
        messages.append(Message(bytes_of(fields, "msg"), bytes_of(fields, "ctx", b"")))
    return messages


def _wycheproof(fields: Fields, scheme: Scheme) -> None:
    valid, signature = has(fields, "result", ("valid", "invalid")), bytes_of(fields, "sig")
    for message in _wycheproof_messages(fields):
        if has(fields, "type", ("MlDsaVerify", "MlDsaSign")):
            _verify(fields, scheme, bytes_of(fields, "publicKey"), message, signature, valid)
        else:
            key_name = "privateSeed" if "privateSeed" in fields else "privateKey"
            _sign(fields, scheme, key_name, message, signature if valid else None)


def _acvp_message(fields: Fields, tr: bytes) -> Message:
    if has(fields, "externalMu", (True, False), default=False):
        return Message.of_mu(bytes_of(fields, "mu"))
    data, context = bytes_of(fields, "message"), bytes_of(fields, "context", b"")
    if has(fields, "signatureInterface", ("internal", "external"), default="internal"):
        # The message is M', which the firmware takes only as mu.
        return Message.of_mu(hashlib.shake_256(tr + data).digest(64))
    if has(fields, "preHash", ("preHash", "pure"), default="pure"):
        return prehashed([data], context, fields["hashAlg"])
    return Message(data, context)


def _acvp_keygen(fields: Fields, scheme: Scheme) -> None:
    for name in ("seed", "pk", "sk"):
        if not fields.get(name):
            raise KeyError(name)
    _check_seed(fields, scheme)


def _acvp_sign(fields: Fields, scheme: Scheme) -> None:
    default = "seed" if "sk" not in fields and "seed" in fields else "expanded"
    from_seed = has(fields, "keyFormat", ("seed", "expanded"), default)
    key_name = "seed" if from_seed else "sk"
    expanded = key = bytes_of(fields, key_name)
    if from_seed and len(key) == SEED_BYTES:
        _, expanded = scheme.keygen(key)
    message = _acvp_message(fields, tr=expanded[TR])
    _sign(fields, scheme, key_name, message, bytes_of(fields, "signature"))


def _acvp_verify(fields: Fields, scheme: Scheme) -> None:
    key, valid = bytes_of(fields, "pk"), has(fields, "testPassed", (True, False))
    message = _acvp_message(fields, tr=hashlib.shake_256(key).digest(64))
    _verify(fields, scheme, key, message, bytes_of(fields, "signature"), valid)


_ACVP_MODES = {"keyGen": _acvp_keygen, "sigGen": _acvp_sign, "sigVer": _acvp_verify}


def check(fields: Fields, scheme: Scheme) -> None:
    (_ACVP_MODES[fields["mode"]] if "parameterSet" in fields else _wycheproof)(fields, scheme)

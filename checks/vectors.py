"""Runs a case of a Wycheproof or ACVP file on the firmware, and judges the result."""

import hashlib
from collections.abc import Callable, Collection

from kplus.api.calls import DETERMINISTIC, FirmwareError, Message, Scheme, size
from kplus.api.keys import SEED_BYTES, TR
from kplus.api.messages import prehashed
from kplus.checks import vector_reasons as reasons
from kplus.checks.vector_files import Case, Fields

# ACVP's name and Wycheproof's.
_SEEDS = ("seed", "privateSeed")
_PRIVATE_KEYS = ("sk", "privateKey")
_PUBLIC_KEYS = ("pk", "publicKey")


def _bytes(fields: Fields, name: str, default: bytes | None = None) -> bytes:
    if default is not None and name not in fields:
        return default
    try:
        return bytes.fromhex(fields[name])
    except (ValueError, TypeError):
        raise ValueError(f"its {name} is not hexadecimal") from None


def _has(fields: Fields, name: str, choices: tuple[object, object], default: object = None) -> bool:
    """Whether a field holds the first of its two choices. A third value is not the second."""
    value = fields[name] if default is None else fields.get(name, default)
    if value not in choices:
        raise ValueError(f"its {name} is {value!r:.40}, which is not supported")
    return bool(value == choices[0])


def _random(fields: Fields) -> bytes:
    if _has(fields, "deterministic", (True, False), default="rnd" not in fields):
        return DETERMINISTIC
    random = _bytes(fields, "rnd")
    if len(random) != len(DETERMINISTIC):
        raise ValueError(f"rnd has {len(random)} bytes")
    return random


def _check_seed(fields: Fields, scheme: Scheme) -> None:
    """A seed must give each key that stands beside it."""
    keys = [name for name in (*_PUBLIC_KEYS, *_PRIVATE_KEYS) if fields.get(name)]
    for seed_name in (name for name in _SEEDS if keys and fields.get(name) is not None):
        seed = _bytes(fields, seed_name)
        if len(seed) != SEED_BYTES:
            raise ValueError(f"its {seed_name} has {len(seed)} bytes")
        public, private = scheme.keygen(seed)
        for name in keys:
            if _bytes(fields, name) != (public if name in _PUBLIC_KEYS else private):
                raise ValueError(f"its {seed_name} does not give its {name}")


def _expect(statuses: Collection[str], call: Callable[[], str]) -> None:
    try:
        status = call()
    except FirmwareError as error:
        status = error.status
    if status not in statuses:
        wanted = " or ".join(f"kKplus{name}" for name in sorted(statuses))
        raise ValueError(f"wrong result: kKplus{status}, not {wanted}")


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
    _expect(
        {"Ok"} if valid else reasons.refusals(fields, faults, "InvalidSignature"),
        lambda: "Ok" if scheme.verify(key, message, signature) else "InvalidSignature",
    )


def _sign(
    fields: Fields, scheme: Scheme, key_name: str, message: Message, signature: bytes | None
) -> None:
    """With no `signature`, signing must be refused."""
    key, faults = _bytes(fields, key_name), reasons.message_faults(message)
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

    _expect(reasons.refusals(fields, faults, "BadKey") if signature is None else {"Ok"}, call)


def _wycheproof_messages(fields: Fields) -> list[Message]:
    """The message and its mu, where the case has each."""
    messages = [Message.of_mu(_bytes(fields, "mu"))] if "mu" in fields else []
    if "msg" in fields or not messages:
        messages.append(Message(_bytes(fields, "msg"), _bytes(fields, "ctx", b"")))
    return messages


def _wycheproof(fields: Fields, scheme: Scheme) -> None:
    valid, signature = _has(fields, "result", ("valid", "invalid")), _bytes(fields, "sig")
    for message in _wycheproof_messages(fields):
        if _has(fields, "type", ("MlDsaVerify", "MlDsaSign")):
            _verify(fields, scheme, _bytes(fields, "publicKey"), message, signature, valid)
        else:
            key_name = "privateSeed" if "privateSeed" in fields else "privateKey"
            _sign(fields, scheme, key_name, message, signature if valid else None)


def _acvp_message(fields: Fields, tr: bytes) -> Message:
    if _has(fields, "externalMu", (True, False), default=False):
        return Message.of_mu(_bytes(fields, "mu"))
    data, context = _bytes(fields, "message"), _bytes(fields, "context", b"")
    if _has(fields, "signatureInterface", ("internal", "external"), default="internal"):
        # The message is M', which the firmware takes only as mu.
        return Message.of_mu(hashlib.shake_256(tr + data).digest(64))
    if _has(fields, "preHash", ("preHash", "pure"), default="pure"):
        return prehashed([data], context, fields["hashAlg"])
    return Message(data, context)


def _acvp_keygen(fields: Fields, scheme: Scheme) -> None:
    for name in ("seed", "pk", "sk"):
        if not fields.get(name):
            raise KeyError(name)
    _check_seed(fields, scheme)


def _acvp_sign(fields: Fields, scheme: Scheme) -> None:
    default = "seed" if "sk" not in fields and "seed" in fields else "expanded"
    from_seed = _has(fields, "keyFormat", ("seed", "expanded"), default)
    key_name = "seed" if from_seed else "sk"
    expanded = key = _bytes(fields, key_name)
    if from_seed and len(key) == SEED_BYTES:
        _, expanded = scheme.keygen(key)
    message = _acvp_message(fields, tr=expanded[TR])
    _sign(fields, scheme, key_name, message, _bytes(fields, "signature"))


def _acvp_verify(fields: Fields, scheme: Scheme) -> None:
    key, valid = _bytes(fields, "pk"), _has(fields, "testPassed", (True, False))
    message = _acvp_message(fields, tr=hashlib.shake_256(key).digest(64))
    _verify(fields, scheme, key, message, _bytes(fields, "signature"), valid)


_ACVP_MODES = {"keyGen": _acvp_keygen, "sigGen": _acvp_sign, "sigVer": _acvp_verify}


def failure(case: Case, scheme: Scheme) -> str | None:
    """Why the case fails, if it does. One that cannot be run fails."""
    if case.evident_levels and case.level not in case.evident_levels:
        return (
            f"it is labelled ML-DSA-{case.level}, "
            f"but has the lengths of ML-DSA-{min(case.evident_levels)}"
        )
    try:
        check = _ACVP_MODES[case.fields["mode"]] if "parameterSet" in case.fields else _wycheproof
        check(case.fields, scheme)
    except KeyError as error:
        return f"it lacks {error}, or that is not supported"
    except (ValueError, TypeError, FirmwareError) as error:
        return str(error)
    return None

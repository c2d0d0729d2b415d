"""ML-KEM's cases in Wycheproof and ACVP files."""

from collections.abc import Callable, Mapping

from kplus.api.calls import Kem, constant, size
from kplus.api.mlkem_keys import SEED_BYTES, public_part
from kplus.checks.vector_fields import bytes_of, expect, flags_of, has, sized
from kplus.checks.vector_files import Fields

_KEY_LENGTH, _CIPHERTEXT_LENGTH, _KEY_CONTENT = "a key's length", "a ciphertext's length", "a key"
_STATUSES = {_KEY_LENGTH: "BadKey", _CIPHERTEXT_LENGTH: "BadArgument", _KEY_CONTENT: "BadKey"}
# What an invalid case tests, by Wycheproof's flag.
_FLAGS = {
    "IncorrectDecapsulationKeyLength": _KEY_LENGTH,
    "IncorrectCiphertextLength": _CIPHERTEXT_LENGTH,
    "InvalidDecapsulationKey": _KEY_CONTENT,
    "ModulusOverflow": _KEY_CONTENT,
}


def _compare(fields: Fields, **made: bytes) -> None:
    for name, value in made.items():
        if bytes_of(fields, name) != value:
            raise ValueError(f"wrong result: {name} differs")


def _refused(fields: Fields, fault: str, call: Callable[[], object]) -> None:
    """The firmware must refuse for the `fault` that the lengths show, or else for the key."""
    for flag in _FLAGS.keys() & flags_of(fields):
        if _FLAGS[flag] != fault:
            raise ValueError(f"it is flagged {flag}, but would be refused for {fault}")

    def status() -> str:
        call()
        return "Ok"

    expect({_STATUSES[fault]}, status)


def _keygen(fields: Fields, kem: Kem, seed: bytes) -> None:
    public, private = kem.keygen(seed)
    _compare(fields, ek=public, dk=private)


def _encaps(fields: Fields, kem: Kem, secret_name: str, valid: bool = True) -> None:
    key, random = bytes_of(fields, "ek"), sized(fields, "m", constant("KPLUS_MLKEM_RANDOM_BYTES"))
    if valid:
        ciphertext, secret = kem.encaps(key, random)
        _compare(fields, c=ciphertext, **{secret_name: secret})
    else:
        fault = _KEY_CONTENT if len(key) == size(kem.level, "PUBLIC_KEY") else _KEY_LENGTH
        _refused(fields, fault, lambda: kem.encaps(key, random))


def _decaps(
    fields: Fields, kem: Kem, key: bytes, is_seed: bool, secret_name: str, valid: bool = True
) -> None:
    ciphertext = bytes_of(fields, "c")
    # The firmware takes either form by its length, but the case says which one it means.
    right_length = len(key) == (SEED_BYTES if is_seed else size(kem.level, "PRIVATE_KEY"))
    if not valid:
        whole = len(ciphertext) == size(kem.level, "CIPHERTEXT")
        fault = (_KEY_CONTENT if whole else _CIPHERTEXT_LENGTH) if right_length else _KEY_LENGTH
        _refused(fields, fault, lambda: kem.decaps(key, ciphertext))
        return
    if not right_length:
        raise ValueError(f"its private key has {len(key)} bytes")
    _compare(fields, **{secret_name: kem.decaps(key, ciphertext)})
    # Each key that stands beside the one that was used must agree with it.
    if is_seed:
        keys = dict(zip(("ek", "dk"), kem.keygen(key), strict=True))
        _compare(fields, **{name: value for name, value in keys.items() if name in fields})
    elif "ek" in fields:
        _compare(fields, ek=public_part(kem.level, key))


def _wycheproof(fields: Fields, kem: Kem) -> None:
    valid = has(fields, "result", ("valid", "invalid"))
    match fields["type"]:
        case "MLKEMKeyGen" if valid:
            _keygen(fields, kem, sized(fields, "seed", SEED_BYTES))
        case "MLKEMEncapsTest":
            _encaps(fields, kem, "K", valid)
        case "MLKEMTest":
            _decaps(fields, kem, bytes_of(fields, "seed"), True, "K", valid)
        case "MLKEMDecapsValidationTest":
            _decaps(fields, kem, bytes_of(fields, "dk"), False, "K", valid)
        case other:
            raise KeyError(f"{other!s:.40}, {fields['result']}")


def _acvp_seed(fields: Fields) -> bytes:
    return b"".join(sized(fields, name, SEED_BYTES // 2) for name in ("d", "z"))


def _acvp_decaps(fields: Fields, kem: Kem) -> None:
    default = "seed" if "dk" not in fields and "d" in fields else "expanded"
    is_seed = has(fields, "keyFormat", ("seed", "expanded"), default)
    _decaps(fields, kem, _acvp_seed(fields) if is_seed else bytes_of(fields, "dk"), is_seed, "k")


def _acvp_key_check(fields: Fields, use: Callable[[], object]) -> None:
    """The firmware checks a key as it uses it."""
    if has(fields, "testPassed", (True, False)):
        use()
    else:
        _refused(fields, _KEY_CONTENT, use)


def _acvp_public_key(fields: Fields, kem: Kem) -> None:
    key, random = bytes_of(fields, "ek"), bytes(constant("KPLUS_MLKEM_RANDOM_BYTES"))
    _acvp_key_check(fields, lambda: kem.encaps(key, random))


def _acvp_private_key(fields: Fields, kem: Kem) -> None:
    key, ciphertext = bytes_of(fields, "dk"), bytes(size(kem.level, "CIPHERTEXT"))
    if len(key) == SEED_BYTES:
        raise ValueError(f"its dk has {len(key)} bytes")
    _acvp_key_check(fields, lambda: kem.decaps(key, ciphertext))


_ACVP_FUNCTIONS: Mapping[str, Callable[[Fields, Kem], None]] = {
    "encapsulation": lambda fields, kem: _encaps(fields, kem, "k"),
    "decapsulation": _acvp_decaps,
    "encapsulationKeyCheck": _acvp_public_key,
    "decapsulationKeyCheck": _acvp_private_key,
}


def check(fields: Fields, kem: Kem) -> None:
    if "mode" not in fields:
        _wycheproof(fields, kem)
    elif has(fields, "mode", ("keyGen", "encapDecap")):
        _keygen(fields, kem, _acvp_seed(fields))
    else:
        _ACVP_FUNCTIONS[fields["function"]](fields, kem)

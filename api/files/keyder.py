"""Keys in ASN.1, as RFC 9881 and RFC 9935 have them: in PKCS#8, SubjectPublicKeyInfo and X.509."""

from collections.abc import Collection, Sequence
from typing import Any

from pyasn1.codec.ber import decoder
from pyasn1.codec.der import encoder
from pyasn1.error import PyAsn1Error
from pyasn1.type import namedtype, tag, univ

from kplus.api import keys
from kplus.api.keys import ALL_LEVELS, SIGNING, Algorithm, Key, algorithm_of
from kplus.gen.errors import KplusError

_SIGNATURES = f"{keys.NIST_ALGORITHMS}.3"
_LEVELS = {algorithm_of(level).identifiers[level]: level for level in ALL_LEVELS}
# Other algorithms, by their identifier or by an arc that it lies under.
_OTHERS = {
    "1.2.840.113549.1.1": "RSA",
    "1.2.840.10040.4.1": "DSA",
    "1.2.840.10045.2.1": "an elliptic curve (EC)",
    "1.3.101.110": "X25519",
    "1.3.101.111": "X448",
    "1.3.101.112": "Ed25519",
    "1.3.101.113": "Ed448",
    "1.3.6.1.4.1.2.267.7": "Dilithium of round 3",
    "1.3.6.1.4.1.2.267.12": "the draft of FIPS 204",
    "1.3.6.1.4.1.22554.5.6": "Kyber, or the draft of FIPS 203",
    **{f"{_SIGNATURES}.{number}": "SLH-DSA" for number in (*range(20, 32), *range(35, 47))},
    **{f"{_SIGNATURES}.{number}": "HashML-DSA" for number in range(32, 35)},
}


class ForeignKey(KplusError):
    """A key is for another algorithm."""


def either(algorithms: Collection[Algorithm]) -> str:
    return " or ".join(algorithm.name for algorithm in algorithms)


def check_wanted(found: Algorithm, name: str, wanted: Collection[Algorithm]) -> None:
    """Refuses a key of the one algorithm that is not wanted. `name` says what was found."""
    if found not in wanted:
        (other,) = wanted
        raise ForeignKey(f"holds a {found.key} for {name}, and not a {other.key} for {other.name}")


def _members(**types: Any) -> Any:
    return namedtype.NamedTypes(*(namedtype.NamedType(*pair) for pair in types.items()))


# What the privateKey of PKCS#8 holds (section 6 of either RFC).
_PRIVATE_FORMS = univ.Choice(
    componentType=_members(
        seed=univ.OctetString().subtype(
            implicitTag=tag.Tag(tag.tagClassContext, tag.tagFormatSimple, 0)
        ),
        expandedKey=univ.OctetString(),
        both=univ.Sequence(
            componentType=_members(seed=univ.OctetString(), expandedKey=univ.OctetString())
        ),
    )
)


def decoded(data: bytes, structure: Any) -> Any:
    """The value, or None if `data` is not that structure. Only white space may follow it."""
    try:
        value, rest = decoder.decode(data, asn1Spec=structure)
    # Damaged lengths and tags also reach Python's own checks within pyasn1.
    except (PyAsn1Error, OverflowError, TypeError, ValueError, IndexError):
        return None
    return None if rest.strip() else value


def _level(identifier: Any, wanted: Collection[Algorithm]) -> int:
    number = str(identifier["algorithm"])
    if number in _LEVELS:
        level = _LEVELS[number]
        check_wanted(algorithm_of(level), keys.level_name(level), wanted)
        return level
    names = (name for arc, name in _OTHERS.items() if f"{number}.".startswith(f"{arc}."))
    name = next(names, "another algorithm")
    if name == "HashML-DSA" and SIGNING in wanted:
        raise ForeignKey(
            f"the key has a HashML-DSA identifier ({number}), which RFC 9881 does not allow; "
            "save it with ML-DSA's identifier, and use --prehash"
        )
    raise ForeignKey(f"holds a key for {name} ({number:.60}), and not one for {either(wanted)}")


def _sized(what: str, value: bytes, length: int) -> bytes:
    if len(value) != length:
        raise KplusError(f"its {what} has {len(value):,} bytes, and its level needs {length:,}")
    return value


def _private_parts(level: int, data: bytes) -> dict[str, bytes]:
    """The seed, the expanded key or both, by the RFCs' names."""
    algorithm = algorithm_of(level)
    seed, rfc = algorithm.seed_bytes, f"RFC {algorithm.rfc}"
    expanded, public = algorithm.expanded_bytes(level), algorithm.public_bytes(level)
    # By length: what libraries wrote before the RFC, bare or with a header of 2 or 4 bytes.
    older = dict.fromkeys(
        (expanded + public, expanded + public + 4), "an expanded and a public key"
    )
    older |= {seed: "a bare seed", expanded: "a bare expanded key"}
    if data[0:1] == b"\x04":
        older[seed + 2] = "a seed without its [0] tag"
    if len(data) in older:
        raise KplusError(
            f"holds {older[len(data)]}, which is a pre-RFC form; convert it to {rfc}'s"
        )
    choice = decoded(data, _PRIVATE_FORMS)
    if choice is None:
        raise KplusError(f"its private key is none of {rfc}'s forms: seed, expandedKey or both")
    parts = choice["both"] if choice.getName() == "both" else choice
    lengths = {"seed": seed, "expandedKey": expanded}
    return {name: _sized(name, bytes(part), lengths[name]) for name, part in parts.items()}


def private_key(info: Any, wanted: Collection[Algorithm]) -> Key:
    """From a OneAsymmetricKey, which is PKCS#8's structure."""
    level = _level(info["privateKeyAlgorithm"], wanted)
    parts = _private_parts(level, bytes(info["privateKey"]))
    if "seed" in parts:
        key = keys.key_of_seed(level, parts["seed"], parts.get("expandedKey"))
    else:
        key = keys.key_of_expanded(level, parts["expandedKey"])
    if info["publicKey"].isValue and info["publicKey"].asOctets() != key.public_key:
        raise KplusError("the key is inconsistent: the public key within it is another's")
    return key


def public_key(info: Any, wanted: Collection[Algorithm]) -> Key:
    """From a SubjectPublicKeyInfo."""
    level = _level(info["algorithm"], wanted)
    data = info["subjectPublicKey"].asOctets()
    length = algorithm_of(level).public_bytes(level)
    return keys.key_of_public(level, _sized("public key", data, length))


def private_der(key: Key) -> bytes:
    """PKCS#8, with the seed alone."""
    from pyasn1_modules import rfc5958

    info = rfc5958.OneAsymmetricKey()
    info["version"] = 0
    info["privateKeyAlgorithm"]["algorithm"] = algorithm_of(key.level).identifiers[key.level]
    info["privateKey"] = encoder.encode({"seed": key.private_key}, asn1Spec=_PRIVATE_FORMS)
    return bytes(encoder.encode(info))


def public_der(key: Key) -> bytes:
    from pyasn1_modules import rfc5280

    info = rfc5280.SubjectPublicKeyInfo()
    info["algorithm"]["algorithm"] = algorithm_of(key.level).identifiers[key.level]
    info["subjectPublicKey"] = univ.BitString.fromOctetString(key.public_key)
    return bytes(encoder.encode(info))


def leaf_keys(certificates: Sequence[Any]) -> list[Any]:
    """The SubjectPublicKeyInfo of each certificate whose subject is not another's issuer."""
    contents = [certificate["tbsCertificate"] for certificate in certificates]
    issuers = [each["issuer"] for each in contents if each["issuer"] != each["subject"]]
    leaves = [each for each in contents if each["subject"] not in issuers]
    return [each["subjectPublicKeyInfo"] for each in leaves or contents]

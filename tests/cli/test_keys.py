"""Keys as users bring them.

OpenSSL 3.6 wrote the PEM files in cases/, from the test seed and the password below.
"""

import base64
import datetime
import hashlib
import json
import random
from pathlib import Path

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization as s
from cryptography.hazmat.primitives.asymmetric import ec, ed25519
from dilithium_py import ml_dsa

from kplus import api
from kplus.api.files import keycipher
from kplus.api.mldsa_keys import private_key_type

CASES = Path(__file__).parent / "cases"
SEED, PASSWORD = bytes(range(32)), "pässword"
PUBLIC, EXPANDED = ml_dsa.ML_DSA_44.key_derive(SEED)
KEY, OTHER = (private_key_type(44).from_seed_bytes(seed) for seed in (SEED, bytes(32)))
FOREIGN = ed25519.Ed25519PrivateKey.generate()
ARCS = {44: 17, 65: 18, 87: 19}


def der(tag, *parts):
    body = b"".join(parts)
    length = [len(body)] if len(body) < 128 else [0x82, *len(body).to_bytes(2, "big")]
    return bytes([tag, *length]) + body


def identifier(arc):
    return der(0x30, der(6, bytes.fromhex("6086480165030403") + bytes([arc])))


def pkcs8(contents, arc=17, public=None):
    within = [der(0x81, b"\0", public)] if public else []
    return der(0x30, der(2, bytes([len(within)])), identifier(arc), der(4, contents), *within)


def both(seed, expanded):
    return der(0x30, der(4, seed), der(4, expanded))


def pem(label, data):
    return f"-----BEGIN {label}-----\n{base64.encodebytes(data).decode()}-----END {label}-----\n"


def public_pem(key):
    return (
        key.public_key().public_bytes(s.Encoding.PEM, s.PublicFormat.SubjectPublicKeyInfo).decode()
    )


def certificate(key, subject, issuer):
    names = [x509.Name.from_rfc4514_string(f"CN={name}") for name in (issuer, subject)]
    day = datetime.datetime(2026, 1, 1)
    builder = x509.CertificateBuilder(*names, key.public_key(), 1, day, day)
    return builder.sign(FOREIGN, None).public_bytes(s.Encoding.DER)


def changed(data, place):
    return data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]


@pytest.fixture
def saved(tmp_path):
    def save(contents):
        (tmp_path / "key").write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return tmp_path / "key"

    return save


@pytest.mark.parametrize("level", ARCS)
@pytest.mark.parametrize("number", range(3))
def test_every_form_at_every_level(saved, level, number):
    seed = random.Random(number).randbytes(32)
    public, expanded = getattr(ml_dsa, f"ML_DSA_{level}").key_derive(seed)
    forms = {
        pkcs8(der(0x80, seed), ARCS[level]): seed,
        pkcs8(both(seed, expanded), ARCS[level]): seed,
        pkcs8(der(4, expanded), ARCS[level]): expanded,
        pkcs8(der(4, expanded), ARCS[level], public): expanded,
        expanded: expanded,
    }
    for data, private in forms.items():
        assert api.read_private_key(saved(data)) == api.Key(level, public, private)
    assert api.read_private_key(saved(seed), level=level) == api.Key(level, public, seed)
    assert api.read_public_key(saved(public)) == api.Key(level, public)


@pytest.mark.parametrize("form", ["seed", "both", "expanded"])
def test_the_three_forms_give_one_signature(kplus, saved, form):
    case = json.loads((CASES / "key_forms.json").read_text())
    key = saved(bytes.fromhex(case["pkcs8_der"][form]))
    Path("message").write_text(case["message"])
    assert kplus("sign", "--private", key, "--deterministic", "message", "-o", "sig")[0] == 0
    digest = hashlib.sha256(Path("sig").read_bytes()).hexdigest()
    assert digest == case["deterministic_signature_sha256"]


BOTH = pem("PRIVATE KEY", pkcs8(both(SEED, EXPANDED)))
OWN = pem("CERTIFICATE", certificate(KEY, "leaf", "root"))
ROOT = pem("CERTIFICATE", certificate(OTHER, "root", "root"))
FOREIGN_PEM = FOREIGN.private_bytes(
    s.Encoding.PEM, s.PrivateFormat.PKCS8, s.NoEncryption()
).decode()
PRIVATE_FILES = {
    "as Windows saves it": BOTH.replace("\n", "\r\n").encode("utf-16"),
    "with a mark and remarks": f"\ufeffBag Attributes\n{BOTH}ML-DSA-44 Private-Key:\n",
    "indented": BOTH.replace("\n", "\n    "),
    "on one line": BOTH.replace("\n", " "),
    "among other blocks": OWN + public_pem(KEY) + FOREIGN_PEM + BOTH + BOTH,
    "DER with a line's end": pkcs8(der(0x80, SEED)) + b"\r\n",
    "hexadecimal DER": pkcs8(der(0x80, SEED)).hex(" "),
    "a hexadecimal seed": f"0x{SEED.hex().upper()}\n",
}
PUBLIC_FILES = {
    "a certificate": OWN,
    "a certificate in DER": certificate(KEY, "own", "own"),
    "a chain": OWN + ROOT,
    "a chain from its root": ROOT + OWN,
    "after its private key": BOTH + public_pem(KEY),
    "twice": OWN + public_pem(KEY),
    "after another algorithm's": public_pem(FOREIGN) + public_pem(KEY),
    "hexadecimal": PUBLIC.hex("\n", 32),
}


@pytest.mark.parametrize("name", PRIVATE_FILES)
def test_a_private_key_as_it_is_saved(saved, name):
    assert api.read_private_key(saved(PRIVATE_FILES[name]), level=44) == api.Key(44, PUBLIC, SEED)


@pytest.mark.parametrize("name", PUBLIC_FILES)
def test_a_public_key_as_it_is_saved(saved, name):
    assert api.read_public_key(saved(PUBLIC_FILES[name])) == api.Key(44, PUBLIC)


@pytest.mark.parametrize("seed", [b"B" * 32, b" " * 32, der(0x30, bytes(30)), b"\n" + SEED[1:]])
def test_a_raw_seed_may_look_like_anything(saved, seed):
    assert api.read_private_key(saved(seed), level=65).private_key == seed


@pytest.mark.parametrize("name", ["both_aes256", "seed_scrypt", "seed_des3"])
def test_an_encrypted_key(name):
    path = CASES / f"{name}.pem"
    assert api.read_private_key(path, password=PASSWORD.encode()) == api.Key(44, PUBLIC, SEED)
    with pytest.raises(api.KplusError, match="the password is wrong"):
        api.read_private_key(path, password=b"other")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("seed_pkcs12_scheme", "such as PBES1"),
        ("seed_camellia", "a cipher that kplus does not read"),
        ("both_aes256", "more than the limit of 2,047 iterations"),
        ("seed_scrypt", "past the limit of 2,047"),
    ],
)
def test_encryption_that_is_refused(monkeypatch, name, message):
    for limit in ("MOST_ITERATIONS", "MOST_SCRYPT_COST"):
        monkeypatch.setattr(keycipher, limit, 2047)
    with pytest.raises(api.KplusError, match=message):
        api.read_private_key(CASES / f"{name}.pem", password=PASSWORD.encode())


@pytest.mark.parametrize(
    ("password", "contents"),
    [
        (PASSWORD.encode(), PASSWORD.encode()),
        (PASSWORD.encode(), f"{PASSWORD}\r\n".encode("utf-16")),
        (b" a b ", b"\xef\xbb\xbf a b \nanother line\n"),
        (b"p\xe4ss", b"p\xe4ss\n"),
    ],
)
def test_the_password_is_the_files_first_line(kplus, saved, password, contents):
    encryption = s.BestAvailableEncryption(password)
    key = saved(KEY.private_bytes(s.Encoding.DER, s.PrivateFormat.PKCS8, encryption))
    Path("password").write_bytes(contents)
    assert kplus("sign", "--private", key, "--password-file", "password", key, "-o", "sig")[0] == 0
    assert ml_dsa.ML_DSA_44.verify(PUBLIC, key.read_bytes(), Path("sig").read_bytes())


CURVE = ec.generate_private_key(ec.SECP256R1())
MISMATCHED = json.loads((CASES / "key_forms.json").read_text())["pkcs8_der"]["both_mismatched"]
BAD_PRIVATE = [
    (bytes.fromhex(MISMATCHED), "inconsistent: its seed"),
    *((pkcs8(both(SEED, changed(EXPANDED, i))), "inconsistent") for i in (0, 40, 70, 200, 2559)),
    *((changed(EXPANDED, i), "inconsistent") for i in (0, 70, 200, 800, 2559)),
    (EXPANDED[:128] + b"\xff" + EXPANDED[129:], "out of range"),
    (pkcs8(der(0x80, SEED), public=changed(PUBLIC, 99)), "the public key within it"),
    (pkcs8(der(4, EXPANDED), 18), "2,560 bytes, and its level needs 4,032"),
    (pkcs8(b""), "none of RFC 9881's forms"),
    (pkcs8(SEED), "a bare seed, which is a pre-RFC form"),
    (pkcs8(der(4, SEED)), "a seed without its .0. tag, which is a pre-RFC"),
    (pkcs8(EXPANDED), "a bare expanded key"),
    (pkcs8(der(4, EXPANDED, PUBLIC)), "an expanded and a public key"),
    (pkcs8(der(0x80, SEED), 32), "HashML-DSA"),
    (pkcs8(SEED, 20), "SLH-DSA"),
    (pkcs8(SEED, 99), r"another algorithm \(2.16.840.1.101.3.4.3.99"),
    (FOREIGN_PEM, "Ed25519"),
    *(
        (CURVE.private_bytes(form, s.PrivateFormat.TraditionalOpenSSL, s.NoEncryption()), "EC PRIV")
        for form in (s.Encoding.PEM, s.Encoding.DER)
    ),
    ('{"kty": "AKP", "alg": "ML-DSA-44", "priv": "AA"}', "JWK"),
    (base64.b64encode(pkcs8(der(0x80, SEED))), "base64 without"),
    (SEED, "does not tell its level"),
    (SEED + b"\n", "has 33 bytes where a raw key has 32, 2,560"),
    (b"", "it is empty"),
    (BOTH[:200], "no END line"),
    (BOTH.replace("MII", "M?I"), "not base64"),
    (pem("PRIVATE KEY", SEED), "is damaged"),
    (BOTH + pem("PRIVATE KEY", pkcs8(der(0x80, bytes(32)))), "2 different ML-DSA keys"),
    (BOTH * 201, "limit of 200 PEM blocks"),
    (OWN, "the other half"),
]
BAD_PUBLIC = [
    (public_pem(KEY) + public_pem(OTHER), "2 different ML-DSA keys"),
    (OWN + pem("CERTIFICATE", certificate(OTHER, "other", "root")), "2 different ML-DSA keys"),
    (pem("CERTIFICATE", certificate(CURVE, "leaf", "root")) + ROOT, "an elliptic curve"),
    (der(0x30, identifier(32), der(3, b"\0", PUBLIC)), "HashML-DSA"),
    (der(0x30, identifier(18), der(3, b"\0", PUBLIC)), "its level needs 1,952"),
    (EXPANDED, "the other half"),
]


@pytest.mark.parametrize(("contents", "message"), BAD_PRIVATE, ids=range(len(BAD_PRIVATE)))
def test_a_refused_private_key_is_named(saved, contents, message):
    with pytest.raises(api.KplusError, match=f"key: .*({message})"):
        api.read_private_key(saved(contents))


@pytest.mark.parametrize(("contents", "message"), BAD_PUBLIC, ids=range(len(BAD_PUBLIC)))
def test_a_refused_public_key_is_named(saved, contents, message):
    with pytest.raises(api.KplusError, match=message):
        api.read_public_key(saved(contents))


def test_a_level_must_be_the_keys(saved):
    with pytest.raises(api.KplusError, match="for ML-DSA-44, and not for level 65"):
        api.read_private_key(saved(BOTH), level=65)


@pytest.mark.parametrize(
    "data",
    [
        pkcs8(both(SEED, EXPANDED)),
        certificate(KEY, "leaf", "root"),
        base64.b64decode((CASES / "seed_des3.pem").read_text().split("-----")[2]),
    ],
    ids=["private", "certificate", "encrypted"],
)
def test_a_damaged_header_gives_the_key_or_a_message(saved, data):
    rng, refusals = random.Random(0), 0
    for _ in range(300):
        place = rng.randrange(64)
        path = saved(data[:place] + rng.randbytes(rng.randrange(3)) + data[place + 1 :])
        for read in (api.read_public_key, lambda x: api.read_private_key(x, password=b"x")):
            try:
                assert read(path).public_key == PUBLIC
            except api.KplusError:
                refusals += 1
    assert refusals > 300

import hashlib
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization as s
from cryptography.hazmat.primitives.asymmetric import ed25519
from dilithium_py.ml_dsa import ML_DSA_44, ML_DSA_65

from kplus.api.mldsa_keys import private_key_type

SEED = bytes(range(32))
KEY = private_key_type(44).from_seed_bytes(SEED)


def private_bytes(key=KEY, encoding=s.Encoding.PEM, encryption=None):
    return key.private_bytes(encoding, s.PrivateFormat.PKCS8, encryption or s.NoEncryption())


@pytest.fixture
def files(kplus):
    Path("key").write_bytes(private_bytes())
    Path("pub").write_bytes(
        KEY.public_key().public_bytes(s.Encoding.DER, s.PublicFormat.SubjectPublicKeyInfo)
    )
    Path("message").write_bytes(b"hello")
    Path("sig").write_bytes(KEY.sign(b"hello"))


def test_a_round_trip(kplus):
    status, _, errors = kplus(
        "keygen", "--level", 44, "--seed", SEED.hex(), "--private", "key", "--public", "pub"
    )
    assert (status, Path("key").read_bytes(), Path("key").stat().st_mode & 0o777) == (
        0,
        private_bytes(),
        0o600,
    )
    assert "cycles" in errors
    assert s.load_pem_public_key(Path("pub").read_bytes()) == KEY.public_key()
    data = bytes(range(256)) * 100
    Path("message").write_bytes(data)
    assert (
        kplus(
            "sign", "--private", "key", "--context", "é", "--deterministic", "message", "-o", "sig"
        )[0]
        == 0
    )
    assert Path("sig").read_bytes() == ML_DSA_44.sign(
        ML_DSA_44.key_derive(SEED)[1], data, "é".encode(), True
    )
    assert kplus("verify", "--public", "pub", "--context", "é", "message", "sig")[:2] == (
        0,
        "valid\n",
    )
    assert kplus("verify", "--public", "pub", "message", "sig")[:2] == (1, "invalid\n")


def test_signing_is_hedged_and_takes_a_long_message(kplus, files):
    Path("key").write_bytes(private_bytes(encoding=s.Encoding.DER))
    with Path("message").open("wb") as stream:
        stream.truncate(10**8)
    for name in ("one", "two"):
        assert kplus("sign", "--private", "key", "message", "-o", name)[0] == 0
        KEY.public_key().verify(Path(name).read_bytes(), bytes(10**8))
    assert Path("one").read_bytes() != Path("two").read_bytes()
    with Path("message").open("wb") as stream:
        stream.truncate(2**30 + 1)
    assert kplus("sign", "--private", "key", "message", "-o", "one")[::2] == (
        2,
        "kplus: message: larger than the limit of 1 GiB for a message\n",
    )


def test_a_signature_of_the_wrong_length_is_invalid(kplus, files):
    Path("sig").write_bytes(Path("sig").read_bytes() + b"\n")
    assert kplus("verify", "--public", "pub", "message", "sig")[:2] == (
        1,
        "invalid: sig has 2,421 bytes, not 2,420\n",
    )


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("keygen --private key --public new", "never overwritten"),
        ("keygen --private new --public key", "never overwritten"),
        ("keygen --private new --public new", "a file each"),
        ("keygen --private new --public no/pub", "no directory"),
        ("keygen --seed 00 --private new --public pub", "64 hexadecimal digits"),
        ("sign --private key message -o key", "also an input"),
        ("sign --private key message -o der", "never overwritten"),
        ("sign --private key message -o message", "also an input"),
        ("sign --private pub message -o sig", "not a private key"),
        ("sign --private encrypted message -o sig", "encrypted"),
        ("sign --private other message -o sig", "not one for ML-DSA"),
        (f"sign --private key --context {'c' * 256} message -o sig", "limit is 255"),
        (f"sign --private key --context-hex {'00' * 256} message -o sig", "limit is 255"),
        ("sign --private key --context-hex abc message -o sig", "two hexadecimal digits"),
        ("sign --private key --context a --context-hex 61 message -o sig", "not allowed with"),
        ("sign --private key --prehash md5 message -o sig", "no hash 'md5'"),
        ("sign --private key --mu message -o sig", "message: holds 5 bytes, and mu has 64"),
        ("sign --private key --mu --context a mu -o sig", "takes neither"),
        ("sign --private key --mu --prehash sha512 mu -o sig", "not allowed with"),
        ("sign --private encrypted --password-file message key -o sig", "password is wrong"),
        ("verify --public key message sig", "other half"),
        ("verify --public message message sig", "not a public key"),
        ("verify --public pub missing sig", "No such file"),
    ],
)
def test_unusable_input_loses_nothing(kplus, files, command, message):
    Path("der").write_bytes(private_bytes(encoding=s.Encoding.DER))
    Path("encrypted").write_bytes(private_bytes(encryption=s.BestAvailableEncryption(b"x")))
    Path("other").write_bytes(private_bytes(ed25519.Ed25519PrivateKey.generate()))
    Path("mu").write_bytes(bytes(64))
    before = {file: file.read_bytes() for file in Path().iterdir()}
    status, _, errors = kplus(*command.split())
    assert (status, {file: file.read_bytes() for file in Path().iterdir()}) == (2, before)
    assert message in errors


SHA512_OID = bytes.fromhex("0609608648016503040203")
SHAKE128_OID = bytes.fromhex("060960864801650304020b")
PUBLIC, EXPANDED = ML_DSA_44.key_derive(SEED)


@pytest.mark.parametrize(
    ("options", "formatted"),
    [
        (["--context-hex", "00ff0A"], b"\0\3\0\xff\nhello"),
        (["--context-hex", ""], b"\0\0hello"),
        (["--prehash", "SHA-512"], b"\1\0" + SHA512_OID + hashlib.sha512(b"hello").digest()),
        (
            ["--prehash", "shake128", "--context", "c"],
            b"\1\1c" + SHAKE128_OID + hashlib.shake_128(b"hello").digest(32),
        ),
    ],
    ids=range(4),
)
def test_each_form_of_a_message_signs_what_fips_204_says(kplus, files, options, formatted):
    expected = ML_DSA_44._sign_internal(EXPANDED, formatted, bytes(32))
    mu = hashlib.shake_256(EXPANDED[64:128] + formatted).digest(64)
    Path("mu").write_bytes(mu)
    Path("digits").write_text(f"{mu.hex()}\n")
    for message in ([*options, "message"], ["--mu", "mu"]):
        Path("sig").unlink()
        assert kplus("sign", "--private", "key", "--deterministic", *message, "-o", "sig")[0] == 0
        assert Path("sig").read_bytes() == expected
    for message in ([*options, "message"], ["--mu", "digits"]):
        assert kplus("verify", "--public", "pub", *message, "sig")[:2] == (0, "valid\n")
    assert kplus("verify", "--public", "pub", "--prehash", "sha3_512", "message", "sig")[0] == 1


def test_a_raw_seed_signs_at_the_level_that_is_given(kplus, files):
    Path("key").write_bytes(SEED)
    assert kplus("sign", "--private", "key", "--level", 65, "message", "-o", "sig")[0] == 0
    assert ML_DSA_65.verify(ML_DSA_65.key_derive(SEED)[0], b"hello", Path("sig").read_bytes())

"""ML-KEM from the command line: keys in each form, ciphertexts, and secrets."""

import base64
import hashlib
import random
import stat
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization as s
from cryptography.hazmat.primitives.asymmetric import mldsa, mlkem

from kplus import api
from kplus.api.calls import KEM_LEVELS
from kplus.api.files.kemfile import CIPHERTEXT as CIPHERTEXT_KIND
from kplus.checks import reference_kem as oracle

SEED = bytes(range(64))
PUBLIC, EXPANDED = oracle.keygen(768, SEED)
CIPHERTEXT, SECRET = oracle.encaps(768, PUBLIC, bytes(32))
KEY = mlkem.MLKEM768PrivateKey.from_seed_bytes(SEED)
SIGNING_KEY = mldsa.MLDSA44PrivateKey.from_seed_bytes(SEED[:32])


def private_pem(key, encryption=None):
    return key.private_bytes(s.Encoding.PEM, s.PrivateFormat.PKCS8, encryption or s.NoEncryption())


def public_pem(key):
    return key.public_key().public_bytes(s.Encoding.PEM, s.PublicFormat.SubjectPublicKeyInfo)


def der(tag, *parts):
    body = b"".join(parts)
    length = [len(body)] if len(body) < 128 else [0x82, *len(body).to_bytes(2, "big")]
    return bytes([tag, *length]) + body


def pkcs8(contents, level=768):
    identifier = bytes.fromhex("6086480165030404") + bytes([level // 256 - 1])
    return der(0x30, der(2, b"\0"), der(0x30, der(6, identifier)), der(4, contents))


def changed(data, place):
    return bytes(x ^ (i == place % len(data)) for i, x in enumerate(data))


@pytest.fixture
def files(kplus):
    """Puts the key pair and a ciphertext in the command's directory."""
    for name, data in (("key", private_pem(KEY)), ("pub", public_pem(KEY)), ("ct", CIPHERTEXT)):
        Path(name).write_bytes(data)


@pytest.fixture
def decaps(kplus, files):
    def run(*options, **contents):
        for name, data in contents.items():
            Path(name).write_bytes(data)
        status, _, errors = kplus("decaps", "--private", "key", "ct", "--secret", "out", *options)
        assert Path("out").exists() == (status == 0)
        return Path("out").read_bytes() if status == 0 else errors

    return run


@pytest.mark.parametrize("backend", ["otbn", "ibex"])
@pytest.mark.parametrize("level", KEM_LEVELS)
def test_an_exchange(kplus, level, backend):
    commands = [
        ("keygen", "--level", level, "--seed", SEED.hex(), "--private", "key", "--public", "pub"),
        ("encaps", "--public", "pub", "-o", "ct", "--secret", "sent"),
        ("decaps", "--private", "key", "ct", "--secret", "received"),
    ]
    for command in commands:
        status, out, errors = kplus(*command, "--backend", backend)
        assert (status, out) == (0, "")
        assert f"ML-KEM-{level} " in errors
        assert "Ibex cycles on the system simulation" in errors
    public, private = oracle.keygen(level, SEED)
    expected = oracle.decaps(level, private, Path("ct").read_bytes())
    assert Path("sent").read_bytes() == Path("received").read_bytes() == expected
    assert {stat.S_IMODE(Path(x).stat().st_mode) for x in ("key", "sent", "received")} == {0o600}
    assert base64.b64decode("".join(Path("key").read_text().split("\n")[1:-2])) == pkcs8(
        der(0x80, SEED), level
    )
    assert api.read_public_key("pub") == api.Key(level, public)


def test_cryptography_writes_the_same_files_and_gets_the_same_secret(kplus):
    kplus("keygen", "--level", 768, "--seed", SEED.hex(), "--private", "key", "--public", "pub")
    assert (Path("key").read_bytes(), Path("pub").read_bytes()) == (
        private_pem(KEY),
        public_pem(KEY),
    )
    secrets = set()
    for name in ("first", "second"):  # The second replaces the first's ciphertext.
        assert kplus("encaps", "--public", "pub", "-o", "ct", "--secret", name)[0] == 0
        assert KEY.decapsulate(Path("ct").read_bytes()) == Path(name).read_bytes()
        secrets.add(Path(name).read_bytes())
    assert len(secrets) == 2


@pytest.mark.parametrize("level", KEM_LEVELS)
def test_every_form_of_key_is_read(tmp_path, level):
    public, expanded = oracle.keygen(level, SEED)
    forms = {
        pkcs8(der(0x80, SEED), level): SEED,
        pkcs8(der(4, expanded), level): expanded,
        pkcs8(der(0x30, der(4, SEED), der(4, expanded)), level): SEED,
        SEED: SEED,
        expanded: expanded,
        f"0x{SEED.hex().upper()}\r\n".encode("utf-16"): SEED,
    }
    for data, private in forms.items():
        (tmp_path / "key").write_bytes(data)
        key = api.read_private_key(tmp_path / "key", level=level)
        assert (key, key.algorithm) == (api.Key(level, public, private), "ML-KEM")
    for data in (public, public.hex().encode()):
        (tmp_path / "pub").write_bytes(data)
        assert api.read_public_key(tmp_path / "pub") == api.Key(level, public)


def test_an_encrypted_key_a_raw_seed_and_a_key_beside_a_signing_key(decaps):
    Path("password").write_text("pw\n")
    for options, key in [
        (["--password-file", "password"], private_pem(KEY, s.BestAvailableEncryption(b"pw"))),
        (["--level", 768], SEED),
        ([], private_pem(SIGNING_KEY) + private_pem(KEY)),
        ([], EXPANDED),
    ]:
        assert decaps(*options, key=key) == SECRET
        Path("out").unlink()


UNREDUCED = b"\xff\xff" + PUBLIC[2:]
BAD_KEYS = [
    (SEED, "give it with --level 512, 768 or 1024"),
    (private_pem(SIGNING_KEY), "holds a signing key for ML-DSA-44, and not a key-exchange key"),
    (SEED[:32], "holds a signing key for ML-DSA, by its length"),
    (public_pem(KEY), "the other half of the pair"),
    (pkcs8(SEED), "a bare seed, which is a pre-RFC form; convert it to RFC 9935's"),
    (pkcs8(der(0x80, SEED[:32])), "its seed has 32 bytes, and its level needs 64"),
    (pkcs8(der(0x30, der(4, changed(SEED, -1)), der(4, EXPANDED))), "seed does not give"),
    (changed(EXPANDED, 0), "its secret does not fit its public key"),
    (changed(EXPANDED, -33), "its hash is not its public key's"),
    (EXPANDED[:1152] + UNREDUCED + hashlib.sha3_256(UNREDUCED).digest() + SEED[32:], "not below q"),
    (EXPANDED[:-1], "2,399 bytes where a raw key has 64, 1,632, 2,400 or 3,168"),
]


@pytest.mark.parametrize(("key", "cause"), BAD_KEYS, ids=range(len(BAD_KEYS)))
def test_a_key_that_decaps_refuses(decaps, key, cause):
    assert cause in decaps(key=key)


@pytest.mark.parametrize(
    ("command", "data", "cause"),
    [
        ("encaps", public_pem(SIGNING_KEY), "holds a signing key for ML-DSA-44, and not a key-ex"),
        ("encaps", UNREDUCED, "modulus check"),
        (
            "sign",
            private_pem(KEY),
            "holds a key-exchange key for ML-KEM-768, and not a signing key",
        ),
        ("sign", EXPANDED, "holds a key-exchange key for ML-KEM-768, by its length"),
        ("verify", public_pem(KEY), "holds a key-exchange key for ML-KEM-768, and not a signing"),
    ],
    ids=range(5),
)
def test_a_key_that_the_other_commands_refuse(kplus, files, command, data, cause):
    Path("given").write_bytes(data)
    arguments = {
        "encaps": ("--public", "given", "-o", "new", "--secret", "out"),
        "sign": ("--private", "given", "ct", "-o", "new"),
        "verify": ("--public", "given", "ct", "ct"),
    }[command]
    status, _, errors = kplus(command, *arguments)
    assert (status, cause in errors) == (2, True), errors
    assert sorted(path.name for path in Path().iterdir()) == ["ct", "given", "key", "pub"]


@pytest.mark.parametrize(("level", "digits"), [(768, 64), (44, 128), (768, 127)])
def test_a_seed_must_have_its_level_s_length(kplus, level, digits):
    arguments = "--level", level, "--seed", "a" * digits, "--private", "k", "--public", "p"
    status, _, errors = kplus("keygen", *arguments)
    assert (status, f"a seed is {32 if level == 44 else 64} bytes" in errors) == (2, True)
    assert "aaaa" not in errors


def test_a_changed_ciphertext_gives_the_rejection(decaps):
    other = changed(CIPHERTEXT, 0)
    assert decaps(ct=other) == hashlib.shake_256(SEED[32:] + other).digest(32)


def test_a_ciphertext_may_be_hexadecimal_and_any_other_length_is_named(decaps):
    assert "1,089 bytes, and a ciphertext for this ML-KEM-768 key" in decaps(ct=CIPHERTEXT + b"\n")
    assert "768 bytes, as one for ML-KEM-512 does" in decaps(ct=CIPHERTEXT[:768])
    assert "holds 0 bytes" in decaps(ct=b"")
    assert decaps(ct=CIPHERTEXT.hex().encode() + b"\n") == SECRET


@pytest.mark.parametrize(
    ("ciphertext", "secret", "cause"),
    [
        ("new", "old", "a secret's file is never overwritten"),
        ("old", "new", "is not an ML-KEM ciphertext"),
        ("key", "new", "is not an ML-KEM ciphertext"),
        ("pub", "new", "is also an input"),
        ("new", "new", "need a place each"),
        ("link", "new", "need a place each"),
        ("-", "-", "need a place each"),
        ("/dev/stdout", "-", "need a place each"),
        ("missing/new", "new", "there is no directory"),
    ],
)
def test_encaps_loses_nothing_and_keeps_the_secret_apart(kplus, files, ciphertext, secret, cause):
    Path("old").write_bytes(SECRET)
    Path("link").symlink_to("new")
    before = {path: path.read_bytes() for path in Path().iterdir() if path.exists()}
    status, out, errors = kplus("encaps", "--public", "pub", "-o", ciphertext, "--secret", secret)
    assert (status, out, cause in errors) == (2, "", True), errors
    assert {path: path.read_bytes() for path in Path().iterdir() if path.exists()} == before


def test_decaps_never_overwrites_a_secret_and_narrows_an_empty_file(kplus, files):
    Path("out").touch(0o644)
    command = "decaps", "--private", "key", "ct", "--secret", "out"
    assert kplus(*command)[0] == 0
    assert stat.S_IMODE(Path("out").stat().st_mode) == 0o600
    Path("ct").write_bytes(changed(CIPHERTEXT, 0))
    assert kplus(*command)[0] == 2
    assert Path("out").read_bytes() == SECRET


def test_only_what_could_be_a_ciphertext_is_replaced(tmp_path):
    public, _ = oracle.keygen(1024, SEED)
    noise = random.Random(0).randbytes(1088)
    others = (public, b"text " * 217 + b"end", bytes(768), der(0x30, noise[4:]), noise[1:])
    for data in (CIPHERTEXT, oracle.encaps(1024, public, SEED[:32])[0], *others):
        (tmp_path / "file").write_bytes(data)
        assert CIPHERTEXT_KIND.replaces(tmp_path / "file") == (data not in others)


def test_through_pipes(shell):
    Path("key").write_bytes(private_pem(KEY))
    script = "kplus encaps --public - -o - --secret sent | kplus decaps --private key - --secret -"
    done = shell(script, input=public_pem(KEY))
    assert (done.returncode, done.stdout) == (0, Path("sent").read_bytes()), done.stderr

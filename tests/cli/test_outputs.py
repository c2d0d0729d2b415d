"""No command loses a file, and a failure leaves everything as it was."""

import contextlib
import errno
import json
import os
import random
import resource
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization as s
from cryptography.hazmat.primitives.asymmetric import ed25519

from kplus.api import bundle
from kplus.api.calls import LEVELS
from kplus.api.files.keyfile import PRIVATE_KEY, PUBLIC_KEY
from kplus.api.files.output import Output
from kplus.api.files.polyfile import products_in
from kplus.api.files.saving import save
from kplus.api.files.sigfile import SIGNATURE
from kplus.api.mldsa_keys import private_key_type
from kplus.bench import publish
from kplus.cli.support import schemes
from kplus.gen.dilithium.ring import DILITHIUM
from kplus.gen.errors import KplusError


def private(key, encoding=s.Encoding.PEM, encryption=None):
    return key.private_bytes(encoding, s.PrivateFormat.PKCS8, encryption or s.NoEncryption())


def public(key, encoding=s.Encoding.PEM):
    return key.public_key().public_bytes(encoding, s.PublicFormat.SubjectPublicKeyInfo)


def saved(poly):
    return (("%7d " * 7 + "%7d\n") * 32 % tuple(poly)).encode()


SEED = bytes(range(32))
KEYS = {level: private_key_type(level).from_seed_bytes(SEED) for level in LEVELS}
KEY = KEYS[44]
SIGNED = KEY.sign(b"")
RAW = random.Random(0).randbytes(2560)
POLYNOMIALS = products_in(DILITHIUM)
ONE = [1] + [0] * 255
CERTIFICATE = b"-----BEGIN CERTIFICATE-----\n" + b"QUJD\n" * 300 + b"-----END CERTIFICATE-----\n"
# PKCS#8 version 2: the version is 1, and the public key follows the private one.
VERSION_2 = (
    bytes.fromhex("30820559020101")
    + private(KEY, s.Encoding.DER)[5:]
    + bytes.fromhex("8182052100")
    + KEY.public_key().public_bytes_raw()
)
PRECIOUS = {
    "PEM": private(KEY),
    "encrypted DER": private(KEY, s.Encoding.DER, s.BestAvailableEncryption(b"x")),
    "version 2": VERSION_2,
    "behind a chain": CERTIFICATE * 12 + private(KEY),
    "behind its public key": public(KEY) + private(KEY),
    "behind its public key, in DER": public(KEY, s.Encoding.DER) + private(KEY, s.Encoding.DER),
    "seed before its public key": SEED.hex().encode() + b"\n" + public(KEY),
    "another algorithm's public key": public(ed25519.Ed25519PrivateKey.generate()),
    "raw seed": SEED,
    "raw key": RAW,
    "hexadecimal": RAW.hex().encode(),
    "decimal bytes": json.dumps(list(RAW)).encode(),
    "256 bytes in C": ", ".join(map(hex, RAW[:256])).encode(),
    "16-bit words": " ".join(map(str, memoryview(RAW).cast("h"))).encode(),
    "as long as a signature": RAW[:2420],
    "padded to a signature": RAW[:2336].ljust(2420, b"\0"),
    "text as long as a signature": b"0123456789" * 242,
    "a signature's hints alone": SEED.ljust(2336, b"\0") + SIGNED[2336:],
    "behind a signature": SIGNED + SEED,
    "a matrix": saved(ONE) * 16,
    "a blank line": b"\n",
    "large": bytes(2**20 + 1),
}
WRITERS = [
    "mul one one -o out",
    "matvec one one -o out",
    "sign --private key one -o out",
    "keygen --private new --public out",
    "keygen --private out --public new",
]


def tree():
    """Every name below here, with its mode and contents."""
    return {
        path: (path.lstat().st_mode, path.is_file() and path.read_bytes())
        for path in Path().rglob("*")
    }


def mode(name):
    return Path(name).stat().st_mode & 0o777


@contextlib.contextmanager
def disk_full_after(length):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (length, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("one").write_bytes(saved(ONE))
    Path("key").write_bytes(private(KEY))
    umask = os.umask(0o027)
    yield
    os.umask(umask)


@pytest.mark.parametrize("name", PRECIOUS)
def test_no_command_replaces_another_kind_of_file(kplus, name):
    Path("out").write_bytes(PRECIOUS[name])
    before = tree()
    for command in WRITERS:
        status, out, errors = kplus(*command.split())
        assert (status, out, tree()) == (2, "", before)
        assert errors.startswith("kplus: out: exists")  # No report of cycles came first.


OWN = [
    (POLYNOMIALS, saved(ONE)),
    (POLYNOMIALS, b"\n".join([saved(ONE)] * 8).replace(b"\n", b"\r\n")),
    (POLYNOMIALS, json.dumps([1000 * i for i in range(256)]).encode()),
    *((SIGNATURE, key.sign(b"")) for key in KEYS.values()),
    *((PUBLIC_KEY, public(key)) for key in KEYS.values()),
    (PUBLIC_KEY, public(KEY).replace(b"\n", b"\r\n")),
    (PUBLIC_KEY, public(KEY, s.Encoding.DER)),
]


@pytest.mark.parametrize(("own", "old"), OWN, ids=range(len(OWN)))
def test_only_the_same_kind_is_replaced(own, old):
    Path("out").write_bytes(old)
    for other in {POLYNOMIALS, SIGNATURE, PUBLIC_KEY, PRIVATE_KEY} - {own}:
        with pytest.raises(KplusError, match="never overwritten"):
            Output(Path("out"), other)
    save((Output(Path("out"), own), b"new"))
    assert Path("out").read_bytes() == b"new"


def test_permissions():
    for name in ("old", "secret"):
        Path(name).touch()
        Path(name).chmod(0o664)
    kinds = {"new": SIGNATURE, "old": SIGNATURE, "secret": PRIVATE_KEY, "new secret": PRIVATE_KEY}
    save(*((Output(Path(name), kind), b"data") for name, kind in kinds.items()))
    assert list(map(mode, kinds)) == [0o640, 0o664, 0o600, 0o600]
    assert {path.name for path in tree()} == {"one", "key", *kinds}


@pytest.mark.parametrize("exists", [False, True])
def test_links_are_written_through(exists):
    Path("folder").mkdir()
    if exists:
        Path("folder/target").write_bytes(SIGNED)
    Path("folder/second").symlink_to("target")
    Path("first").symlink_to("folder/second")
    save((Output(Path("first"), SIGNATURE), b"new"))
    assert Path("folder/target").read_bytes() == b"new"
    assert Path("first").is_symlink() and Path("folder/second").is_symlink()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("sign --private key one -o read-only", "is read-only"),
        ("mul one one -o to-key", "never overwritten"),
        ("mul one one -o hard", "also an input"),
        ("mul one one -o loop", "symbolic links"),
        ("mul one one -o astray", "no directory"),
        ("mul one one -o /dev/fd/999", "is not open"),
        ("mul one one -o .", "is a directory"),
        ("keygen --private new --public to-new", "a file each"),
        ("keygen --private /dev/stdout --public new", "needs a file"),
        ("keygen --private /dev/null --public new", "needs a file"),
        ("export key/bundle", "not a directory"),
    ],
)
def test_places_that_are_refused(kplus, command, message):
    Path("read-only").write_bytes(SIGNED)
    Path("read-only").chmod(0o444)
    Path("hard").hardlink_to("one")
    links = {"to-key": "key", "loop": "loop", "astray": "missing/../key", "to-new": "new"}
    for name, target in links.items():
        Path(name).symlink_to(target)
    before = tree()
    status, out, errors = kplus(*command.split())
    assert (status, out, tree()) == (2, "", before)
    assert message in errors


@pytest.mark.parametrize("command", WRITERS[2:])
def test_a_file_that_appears_during_the_work_is_kept(kplus, monkeypatch, command):
    monkeypatch.setattr(schemes, "report", lambda *_: Path("out").write_bytes(SEED))
    status, _, errors = kplus(*command.split())
    assert (status, Path("out").read_bytes()) == (2, SEED)
    assert {path.name for path in tree()} == {"one", "key", "out"}
    assert "never overwritten" in errors


def test_a_file_that_appears_during_the_write_is_kept(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: Path("out").write_bytes(SEED))
    with pytest.raises(KplusError, match="never overwritten"):
        save((Output(Path("new"), PRIVATE_KEY), b"a"), (Output(Path("out"), PUBLIC_KEY), b"b"))
    assert Path("out").read_bytes() == SEED
    assert {path.name for path in tree()} == {"one", "key", "out"}


def test_a_file_system_without_links(monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "no links here")

    monkeypatch.setattr(Path, "hardlink_to", refuse)
    save((Output(Path("out"), SIGNATURE), b"new"))
    assert Path("out").read_bytes() == b"new"


def test_a_full_disk_leaves_the_old_files():
    Path("out").write_bytes(public(KEYS[65]))
    before = tree()
    pair = (
        (Output(Path("new"), PRIVATE_KEY), private(KEY)),
        (Output(Path("out"), PUBLIC_KEY), public(KEY)),
    )
    with pytest.raises(OSError, match=r"too large: .*out"), disk_full_after(1000):
        save(*pair)
    assert tree() == before


@pytest.mark.parametrize("name", ["new", "empty"])
def test_keygen_writes_both_keys_or_neither(kplus, name):
    Path("empty").touch()
    before = tree()
    status, _, errors = kplus("keygen", "--private", name, "--public", "/dev/full")
    assert (status, tree()) == (2, before)
    assert "/dev/full: No space left" in errors


def test_a_failed_export_leaves_the_old_bundle(kplus, monkeypatch):
    files = {Path("BUILD"): b"new", Path("host/include/large.h"): bytes(2000)}
    monkeypatch.setattr(bundle, "_bundle", lambda _: files)
    Path("old").mkdir()
    Path("old/BUILD").write_text("old")
    before = tree()
    for arguments in (["old"], ["old", "--force"], ["new/bundle"]):
        with disk_full_after(1000):
            status = kplus("export", *arguments)[0]
        assert (status, tree()) == (2, before)
    assert kplus("export", "old", "--force")[0] == 0
    assert {name: ("old" / name).read_bytes() for name in files} == files


def test_bench_writes_its_pages_and_plots_together(monkeypatch):
    Path("docs").mkdir()
    Path("page").write_text("old")
    Path("docs/plot.svg").symlink_to("../key")
    monkeypatch.setattr(publish.report, "pages", lambda *_: {Path("page"): "new"})
    monkeypatch.setattr(publish, "write_plots", lambda _, to: (to / "plot.svg").write_text("plot"))
    before = tree()
    with pytest.raises(KplusError, match="not a plot"):
        publish.publish({}, Path())
    assert tree() == before
    Path("key").write_text("<svg></svg>\n")
    publish.publish({}, Path())
    assert (Path("page").read_text(), Path("docs/plot.svg").read_text()) == ("new", "plot")


@pytest.mark.parametrize("redirection", ["/dev/stdout >> log", "log >> log"])
def test_standard_output_is_appended_to_in_order(shell, redirection):
    Path("log").write_bytes(b"earlier\n")
    assert shell(f"kplus mul one one --json -o {redirection}").returncode == 0
    start, brace, rest = Path("log").read_bytes().partition(b"{")
    assert (start, json.loads(brace + rest)["product"]) == (b"earlier\n" + saved(ONE), ONE)


@pytest.mark.parametrize(
    ("name", "descriptor"),
    [("/dev/stdout", 1), ("/dev/fd/1", 1), ("/proc/self/fd/1", 1), ("/dev/stderr", 2)],
)
def test_a_standard_stream_keeps_its_position(capfd, name, descriptor):
    os.write(descriptor, b"before ")
    save((Output(Path(name), SIGNATURE), b"result"))
    os.write(descriptor, b" after")
    assert capfd.readouterr()[descriptor - 1] == "before result after"


def test_any_descriptor_is_written_as_it_was_opened():
    with Path("one").open("ab") as appending, Path("key").open("rb") as reading:
        save((Output(Path(f"/dev/fd/{appending.fileno()}"), SIGNATURE), b"more"))
        with pytest.raises(KplusError, match="only for reading"):
            Output(Path(f"/dev/fd/{reading.fileno()}"), SIGNATURE)
    assert Path("one").read_bytes() == saved(ONE) + b"more"


def test_a_fifo_and_a_device_stay_what_they_are():
    os.mkfifo("fifo")
    with os.fdopen(os.open("fifo", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        save(*((Output(Path(name), SIGNATURE), b"data") for name in ("fifo", "/dev/null")))
        assert reader.read() == b"data"
    assert Path("fifo").is_fifo() and Path("/dev/null").is_char_device()

import hashlib
import random

import pytest
from dilithium_py import ml_dsa

from kplus.api.calls import (
    LEVELS,
    FirmwareError,
    Message,
    Scheme,
    checked,
    constant,
    size,
    status_of,
)
from kplus.api.messages import HASHES, prehashed
from kplus.bench.mldsa.builds import level_firmware
from kplus.checks import reference
from kplus.simulators.artefacts import native_firmware
from kplus.simulators.target import Target
from kplus.toolchain.elf import read_elf

SEED = bytes(range(32))
MESSAGE = Message(b"message", b"context")


def oracle(level):
    return getattr(ml_dsa, f"ML_DSA_{level}")


@pytest.mark.parametrize("fast", [True, False])
@pytest.mark.parametrize("backend", ["otbn", "ibex", "compact_otbn"])
@pytest.mark.parametrize("level", LEVELS)
def test_against_two_other_implementations(native, level, backend, fast):
    rng, scheme = random.Random(f"{level}{backend}{fast}"), Scheme(native, level, backend, fast)
    seed, message = rng.randbytes(32), Message(rng.randbytes(rng.randrange(400)), rng.randbytes(9))
    public, private = scheme.keygen(seed)
    assert (public, private) == oracle(level).key_derive(seed)
    expected = oracle(level).sign(private, message.data, message.context, deterministic=True)
    assert (
        scheme.sign(private, message) == scheme.sign(seed, message, check_with=public) == expected
    )
    hedged = scheme.sign(private, message, rng.randbytes(32))
    assert hedged != expected
    assert reference.verifies(level, public, message, hedged)
    theirs = reference.sign(level, seed, message)
    assert scheme.verify(public, message, theirs)
    assert not scheme.verify(public, message._replace(context=b""), theirs)


@pytest.mark.parametrize("backend", ["otbn", "ibex"])
@pytest.mark.parametrize("level", LEVELS)
def test_every_size_of_workspace_gives_the_same_results(level, backend):
    """Each slot more changes what is kept: a row of A, a mask, the secrets or the matrix."""
    public, private = oracle(level).key_derive(SEED)
    expected = oracle(level).sign(private, *MESSAGE[:2], deterministic=True)
    with Target(native_firmware()) as target:
        scheme = Scheme(target, level, backend, fast=False)
        most = size(level, "FAST_WORKSPACE") - size(level, "WORKSPACE") + 1024
        for extra in range(4, most + 1024, 1024):
            mldsa, signature = scheme.begin(extra), target.allocate(len(expected))
            inputs = private, len(private), scheme.message(MESSAGE), bytes(32), public
            checked(target, "kplus_mldsa_sign", mldsa, *inputs, signature)
            assert target.read(signature) == expected
            assert target.read(scheme.workspace)[-4:] == b"\xa5" * 4


@pytest.mark.parametrize("backend", ["otbn", "ibex"])
@pytest.mark.parametrize("level", LEVELS)
def test_the_self_test_on_ibex(ibex, level, backend):
    scheme = Scheme(ibex, level, backend, fast=level == 87)
    extra = size(level, "SELF_TEST") - size(level, "WORKSPACE")
    assert status_of(ibex, "kplus_mldsa_self_test", scheme.begin(extra)) == "Ok"


def test_the_self_test_sees_a_wrong_answer(native):
    native.request("force", 4, data=b"oops")
    native["forced_stream"] = 1
    assert (
        status_of(native, "kplus_mldsa_self_test", Scheme(native, 44).begin(8000)) == "CheckFailed"
    )


def test_with_otbn_on_otbnsim(ibex):
    ibex.use_otbnsim()
    scheme = Scheme(ibex, 44)
    public, private = scheme.keygen(SEED)
    signature = scheme.sign(private, MESSAGE)
    assert signature == oracle(44).sign(private, *MESSAGE[:2], deterministic=True)
    assert scheme.verify(public, MESSAGE, signature)
    assert ibex.otbnsim_runs == ibex["runs"] > 30


@pytest.mark.parametrize("algorithm", HASHES)
def test_hash_mldsa(native, algorithm):
    arcs = dict(zip(["256", "384", "512", "224", "512/224", "512/256"], range(1, 7), strict=True))
    arcs = {f"SHA2-{name}": arc for name, arc in arcs.items()}
    arcs |= {
        "SHA3-224": 7,
        "SHA3-256": 8,
        "SHA3-384": 9,
        "SHA3-512": 10,
        "SHAKE-128": 11,
        "SHAKE-256": 12,
    }
    scheme, message = Scheme(native, 44, "ibex"), prehashed([b"message"], b"ctx", algorithm)
    public, private = scheme.keygen(SEED)
    prefixed = (
        b"\x01\x03ctx"
        + bytes.fromhex("06096086480165030402")
        + bytes([arcs[algorithm]])
        + message.data
    )
    signature = scheme.sign(private, message)
    assert signature == oracle(44)._sign_internal(private, prefixed, bytes(32))
    assert scheme.verify(public, message, signature)
    assert not scheme.verify(public, message._replace(form=0), signature)


def test_a_message_in_pieces(native):
    scheme, data = Scheme(native, 65), random.Random(0).randbytes(1000)
    public, private = scheme.keygen(SEED)
    pieces = [data[:1], b"", data[1:136], data[136:]]
    mu = scheme.stream(public, b"ctx", pieces)
    assert mu == scheme.stream(private, b"ctx", pieces)
    assert scheme.sign(private, Message.of_mu(mu)) == scheme.sign(private, Message(data, b"ctx"))


def test_100_mb_stream_through_one_buffer():
    piece, public = bytes(range(250)) * 200, reference.public_key(44, SEED)
    expected = hashlib.shake_256(hashlib.shake_256(public).digest(64) + bytes(2))
    for _ in range(2000):
        expected.update(piece)
    with Target(native_firmware()) as target:
        scheme = Scheme(target, 44)
        mu = scheme.stream(public, b"", [piece] * 2000)
        signature = scheme.sign(SEED, Message.of_mu(mu))
    assert mu == expected.digest(64)
    reference.public_key_type(44).from_public_bytes(public).verify_mu(signature, mu)


@pytest.mark.parametrize("backend", ["otbn", "ibex"])
@pytest.mark.parametrize("offset", [1, 2, 3])
def test_buffers_off_a_word_boundary(native, offset, backend):
    scheme = Scheme(native, 44, backend)
    public, private = scheme.keygen(SEED)
    expected = scheme.sign(private, Message(b"message"))
    mldsa = scheme.begin()
    pk, sk, sig, text = (
        native.allocate(bytes(offset) + x)
        for x in (bytes(1312), bytes(2560), bytes(2420), b"message")
    )
    message = native.structure("kplus_mldsa_message_t", text.address + offset, 7, None, 0, 0)
    checked(native, "kplus_mldsa_keygen", mldsa, SEED, pk.address + offset, sk.address + offset)
    checked(
        native,
        "kplus_mldsa_sign",
        mldsa,
        sk.address + offset,
        2560,
        message,
        bytes(32),
        pk.address + offset,
        sig.address + offset,
    )
    assert [native.read(x)[offset:] for x in (pk, sk, sig)] == [public, private, expected]


def test_what_signing_refuses(native):
    scheme = Scheme(native, 44)
    public, private = scheme.keygen(SEED)
    for status, arguments in [
        ("BadKey", (private[:-1], MESSAGE)),
        ("BadKey", (private[:128] + b"\x05" + private[129:], MESSAGE)),
        ("BadKey", (private[:895] + b"\xe0" + private[896:], MESSAGE)),
        ("BadArgument", (private, MESSAGE, None)),
        ("BadArgument", (private, Message(bytes(31), form=1))),
        ("BadArgument", (private, Message(bytes(32), form=13))),
        ("BadArgument", (private, Message.of_mu(bytes(63)))),
        ("BadArgument", (private, Message(bytes(64), b"x", constant("kKplusMu")))),
        ("CheckFailed", (private, MESSAGE, bytes(32), public[:-1] + b"\0")),
    ]:
        with pytest.raises(FirmwareError, match=status):
            scheme.sign(*arguments)
        assert not any(native.read(scheme.outputs[0]))


def test_a_workspace_that_is_too_small(native):
    mldsa, out = Scheme(native, 44, fast=False).begin(-4), native.allocate(1312)
    assert status_of(native, "kplus_mldsa_keygen", mldsa, SEED, out, None) == "BadArgument"
    assert not any(native.read(out))


def test_a_build_for_one_level_leaves_the_others_out():
    symbols = read_elf(level_firmware(65, "otbn")).symbols
    assert "kplus_mldsa65" in symbols
    assert not {
        "kplus_mldsa44",
        "kplus_mldsa87",
        "kplus_mldsa_on_ibex",
        "polymul_t32_program",
    } & set(symbols)


@pytest.mark.parametrize("backend", ["otbn", "ibex"])
def test_every_public_vector(kplus, test_data, backend):
    files = sorted(test_data.glob("vectors/*/*.json")) + sorted(
        test_data.glob("vectors/split/ML-DSA*/prompt.json")
    )
    answers = test_data.glob("vectors/split/ML-DSA*/expectedResults.json")
    status, out, _ = kplus("vectors", "--backend", backend, *files, *answers)
    assert any('"hashAlg"' in file.read_text() for file in files)
    count = sum(file.read_text().count('"tcId"') for file in files)
    assert (status, out) == (0, f"{count} passed, 0 failed\n")

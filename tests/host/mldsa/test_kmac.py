"""KMAC as other software leaves and finds it, and the stream calls that hold it."""

import hashlib

import pytest

from kplus.api.calls import FirmwareError, Kem, Message, Scheme, checked, status_of
from kplus.checks import reference

SEED = bytes(range(32))
PUBLIC = reference.public_key(44, SEED)
MU = hashlib.shake_256(hashlib.shake_256(PUBLIC).digest(64) + b"\0\0piece").digest(64)
INTR_STATE, CONFIG, CMD, STATUS = (0x4112_0000 + x for x in (0, 0x14, 0x18, 0x1C))
CONFIGS = {
    "reset": 0,
    "software entropy": 0x102_0024,
    "fast process, no message mask": 0x109_0004,
    "keyed, sideloaded and big-endian": 0x111_1335,
}


def read(target, register):
    return target.call("kplus_port_read32", register)


def status(target, name, *arguments):
    return status_of(target, f"kplus_mldsa_stream_{name}", *arguments)


def start(target, stream, context=None, length=0):
    return status(target, "start", stream, "kplus_mldsa44", PUBLIC, len(PUBLIC), context, length)


@pytest.mark.parametrize("config", CONFIGS.values(), ids=CONFIGS)
def test_every_call_masks_clears_a_stale_error_and_puts_the_configuration_back(native, config):
    scheme = Scheme(native, 44)
    private = scheme.keygen(SEED)[1]
    signature = scheme.sign(private, Message(b"m"))

    def failing():
        native["miscounted_run"] = native["runs"] + 12
        with pytest.raises(FirmwareError, match="BadInstructionCount"):
            scheme.sign(SEED, Message(b"m"))

    def drop_in():
        native.load_boot_app()
        assert native.call("mldsa44_tiny_verify", PUBLIC, signature, b"m", 1)

    for operation in (
        lambda: scheme.keygen(SEED),
        lambda: scheme.check_key(private),
        lambda: scheme.sign(private, Message(b"m"), check_with=PUBLIC),
        lambda: scheme.verify(PUBLIC, Message(b"m"), b"\xff" * len(signature)),
        lambda: scheme.stream(PUBLIC, b"", [b"m"]),
        lambda: checked(native, "kplus_mldsa_self_test", scheme.begin()),
        lambda: Kem(native, 512).self_test(),
        failing,
        drop_in,
    ):
        for register, value in ((CONFIG, config), (CONFIG, config), (CMD, 0x16)):
            native.call("kplus_port_write32", register, value)
        assert read(native, INTR_STATE) & 4
        operation()
        assert (read(native, CONFIG), read(native, INTR_STATE)) == (config, 0)
    assert native["unmasked_streams"] == 0
    for register, value in ((CONFIG, 0x24), (CONFIG, 0x24), (CMD, 0x1D)):
        native.call("kplus_port_write32", register, value)
    assert native["unmasked_streams"] == 1


def test_an_error_during_a_stream_is_reported_once(native):
    stream, mu = native.room_for("kplus_mldsa_stream_t"), native.allocate(64)
    assert start(native, stream) == "Ok"
    native.call("kplus_port_write32", CMD, 0x1D)
    assert status(native, "finish", stream, mu) == "KmacError"
    assert not any(native.read(mu))
    assert Scheme(native, 44).stream(PUBLIC, b"", [b"piece"]) == MU


@pytest.mark.parametrize("filling", [b"\0", b"\2", b"\xff"])
def test_calls_before_a_start_and_after_a_finish(native, filling):
    stream_bytes = native.interface.structs["kplus_mldsa_stream_t"].size
    stream = native.allocate(filling * stream_bytes)
    assert start(native, stream, None, 5) == "BadArgument"
    for _ in range(2):
        mu = native.allocate(64)
        assert status(native, "update", stream, b"m", 1) == "BadSequence"
        assert status(native, "finish", stream, mu) == "BadSequence"
        assert not any(native.read(mu))
        assert start(native, stream) == status(native, "finish", stream, mu) == "Ok"


def test_a_live_stream_outlasts_refused_calls(native):
    stream_bytes = native.interface.structs["kplus_mldsa_stream_t"].size
    mldsa = Scheme(native, 44).begin()
    stream, other, mu = (native.allocate(n) for n in (stream_bytes, stream_bytes, 64))
    assert start(native, stream) == status(native, "update", stream, b"pie", 3) == "Ok"
    assert start(native, stream) == "BadSequence"
    assert start(native, stream, None, 5) == "BadArgument"
    assert status(native, "start", stream, "kplus_mldsa44", SEED, 32, None, 0) == "BadKey"
    assert status(native, "start", stream, None, PUBLIC, 1312, None, 0) == "BadArgument"
    assert status(native, "start", stream, "kplus_mldsa44", None, 1312, None, 0) == "BadArgument"
    assert start(native, other) == "KmacError"
    assert status(native, "finish", other, mu) == "BadSequence"
    assert start(native, None) == status(native, "update", None, b"m", 1) == "BadArgument"
    assert status(native, "finish", None, mu) == "BadArgument"
    assert status_of(native, "kplus_mldsa_keygen", mldsa, SEED, None, None) == "KmacError"
    assert (
        status(native, "update", stream, None, 0)
        == status(native, "update", stream, b"ce", 2)
        == "Ok"
    )
    assert status(native, "finish", stream, mu) == "Ok"
    assert native.read(mu) == MU


@pytest.mark.parametrize("call", [("update", None, 5), ("finish", None)], ids=lambda call: call[0])
def test_a_null_pointer_ends_the_stream_and_frees_kmac(native, call):
    stream, mu = native.room_for("kplus_mldsa_stream_t"), native.allocate(64)
    assert start(native, stream) == "Ok"
    assert status(native, call[0], stream, *call[1:]) == "BadArgument"
    assert (read(native, STATUS) & 1, read(native, CONFIG)) == (1, 0)
    assert status(native, "finish", stream, mu) == "BadSequence"

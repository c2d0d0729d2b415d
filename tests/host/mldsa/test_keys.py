"""Expanded private keys that have been damaged."""

import contextlib

import pytest
from dilithium_py import ml_dsa

from kplus.api.calls import LEVELS, FirmwareError, Message, Scheme
from kplus.simulators.artefacts import native_firmware
from kplus.simulators.target import Target

SEED, RANDOM, MESSAGE = bytes(range(32)), bytes(range(1, 33)), Message(b"message")


def keys(level):
    return getattr(ml_dsa, f"ML_DSA_{level}").key_derive(SEED)


def flipped(key, at):
    return key[:at] + bytes([key[at] ^ 1]) + key[at + 1 :]


def places(level):
    """The first and the last byte of rho, tr and each polynomial."""
    k, l = divmod(level, 10)
    at = 0
    for i, length in enumerate([32, 32, 64, *[128 if level == 65 else 96] * (k + l), *[416] * k]):
        if i != 1:  # K is random, and nothing follows from it.
            yield from (at, at + length - 1)
        at += length


@pytest.mark.parametrize("backend", ["otbn", "ibex"])
@pytest.mark.parametrize("level", LEVELS)
def test_the_check_sees_damage_anywhere_in_the_least_workspace(native, level, backend):
    scheme, (_, private) = Scheme(native, level, backend, fast=False), keys(level)
    scheme.check_key(private)
    scheme.check_key(flipped(private, 40))
    assert max(places(level)) == len(private) - 1
    for damaged in [SEED, private[:-1], *(flipped(private, at) for at in places(level))]:
        with pytest.raises(FirmwareError, match="BadKey"):
            scheme.check_key(damaged)


@pytest.mark.parametrize("level", [44, 65])
def test_a_secret_out_of_range_in_any_place_of_three_words(level):
    """Hedged signing checks nothing else of the key, so a field that is in range signs."""
    bits, largest = (4, 8) if level == 65 else (3, 4)
    k, l = divmod(level, 10)
    private, count = keys(level)[1], (k + l) * 256
    number = int.from_bytes(private, "little")
    with Target(native_firmware()) as target:
        scheme = Scheme(target, level, "ibex")
        for place in [*range(32), count - 1]:
            shift = 8 * 128 + bits * place
            for field in range(largest, 2**bits):
                changed = number & ~(2**bits - 1 << shift) | field << shift
                key = changed.to_bytes(len(private), "little")
                refused = pytest.raises(FirmwareError, match="BadKey")
                with refused if field > largest else contextlib.nullcontext():
                    scheme.sign(key, MESSAGE, RANDOM)


@pytest.mark.parametrize("fast", [True, False])
@pytest.mark.parametrize("at", [0, 70, 128, 600, 2559], ids=["rho", "tr", "s1", "s2", "t0"])
def test_no_damaged_key_signs_deterministically(native, at, fast):
    """Any 32 zeros are deterministic, wherever they are in memory."""
    scheme = Scheme(native, 44, fast=fast)
    for message in (MESSAGE, Message.of_mu(bytes(64))):
        with pytest.raises(FirmwareError, match="BadKey"):
            scheme.sign(flipped(keys(44)[1], at), message, bytes(32))
        assert not any(native.read(scheme.outputs[0]))


@pytest.mark.parametrize("level", LEVELS)
def test_the_key_of_a_failed_keygen_never_signs(native, level):
    scheme = Scheme(native, level)
    native["miscounted_run"] = 2
    with pytest.raises(FirmwareError):
        scheme.keygen(SEED)
    zeroed = native.read(scheme.outputs[1])
    for random in (RANDOM, bytes(32)):
        with pytest.raises(FirmwareError, match="BadKey"):
            scheme.sign(zeroed, MESSAGE, random)


def test_check_with_does_not_trust_the_signers_tr(native):
    scheme, (public, private) = Scheme(native, 44), keys(44)
    damaged = flipped(private, 70)
    streamed = Message.of_mu(scheme.stream(damaged, b"", [MESSAGE.data]))
    for message in (MESSAGE, streamed):
        with pytest.raises(FirmwareError, match="CheckFailed"):
            scheme.sign(damaged, message, RANDOM, public)


def test_check_with_does_not_trust_the_signers_mu(native):
    scheme, (public, private) = Scheme(native, 44), keys(44)
    native.request("force", 4, data=b"oops")
    native["forced_stream"] = 1
    with pytest.raises(FirmwareError, match="CheckFailed"):
        scheme.sign(private, MESSAGE, RANDOM, public)

"""Prepared keys: the same results as plain ones, and what becomes of their memory."""

import pytest
from dilithium_py import ml_dsa

from kplus.api.calls import LEVELS, FirmwareError, Message, Scheme, checked, size, status_of
from kplus.checks import reference

SEED, RANDOM, MESSAGE = bytes(range(32)), bytes(range(1, 33)), Message(b"message", b"context")
PUBLIC, PRIVATE = ml_dsa.ML_DSA_44.key_derive(SEED)
SIGNATURE = ml_dsa.ML_DSA_44.sign(PRIVATE, *MESSAGE[:2], deterministic=True)
MATRIX_BYTES = 16 * 1024


class Holder:
    """Firmware that prepares a key once, and then uses it."""

    def __init__(self, target, kind, backend="otbn"):
        self.target, self.scheme = target, Scheme(target, 44, backend, prepared=True)
        self.mldsa = self.scheme.begin()
        self.prepared = self.scheme.prepare(self.mldsa, kind, SEED if kind == "private" else PUBLIC)
        (self.memory,) = self.scheme.outputs

    def sign(self, random=bytes(32), check_with=None, message=MESSAGE):
        self.out = self.target.allocate(2420)
        inputs = self.prepared, self.scheme.message(message), random, check_with, self.out
        return status_of(self.target, "kplus_mldsa_sign_prepared", self.mldsa, *inputs)

    def verify(self, signature=SIGNATURE):
        inputs = self.prepared, self.scheme.message(MESSAGE), signature, len(signature)
        return status_of(self.target, "kplus_mldsa_verify_prepared", self.mldsa, *inputs)

    def describe(self, level=44, backend="otbn"):
        room = size(level, "WORKSPACE")
        members = f"kplus_mldsa{level}", f"kplus_mldsa_on_{backend}", self.scheme.otbn
        self.mldsa = self.target.structure(
            "kplus_mldsa_t", *members, self.target.allocate(room), room
        )

    def flip(self, at):
        self.target.write(self.memory.address + at, bytes([self.contents[at] ^ 1]))

    @property
    def contents(self):
        return self.target.read(self.memory)


@pytest.mark.parametrize("fast", [True, False])
@pytest.mark.parametrize("backend", ["otbn", "ibex"])
@pytest.mark.parametrize("level", LEVELS)
def test_against_two_other_implementations(native, level, backend, fast):
    oracle = getattr(ml_dsa, f"ML_DSA_{level}")
    scheme, (public, private) = (
        Scheme(native, level, backend, fast, prepared=True),
        oracle.key_derive(SEED),
    )
    expected = oracle.sign(private, *MESSAGE[:2], deterministic=True)
    assert (
        scheme.sign(private, MESSAGE) == scheme.sign(SEED, MESSAGE, check_with=public) == expected
    )
    assert reference.verifies(level, public, MESSAGE, scheme.sign(private, MESSAGE, RANDOM))
    theirs = reference.sign(level, SEED, MESSAGE)
    assert scheme.verify(public, MESSAGE, theirs)
    assert not scheme.verify(public, MESSAGE._replace(context=b""), theirs)


def test_a_key_serves_many_calls_on_either_backend_and_is_only_read(native):
    holder = Holder(native, "private")
    before = holder.contents
    for number, backend in enumerate(("otbn", "ibex", "otbn")):
        holder.describe(backend=backend)
        message = Message(bytes([number]))
        assert holder.sign(RANDOM, PUBLIC, message) == "Ok"
        assert reference.verifies(44, PUBLIC, message, native.read(holder.out))
    assert holder.contents == before

    holder = Holder(native, "public")
    before = holder.contents
    for backend in ("otbn", "ibex"):
        holder.describe(backend=backend)
        assert holder.verify() == "Ok"
        assert holder.verify(b"\0\0" + SIGNATURE[2:]) == "InvalidSignature"
        assert holder.verify(SIGNATURE[:-1]) == "InvalidSignature"
    assert holder.contents == before


def test_the_matrix_is_not_sampled_again(native):
    """What is left is SampleInBall, mu and the commitment's hash."""
    holder = Holder(native, "public")
    assert native["runs"] == 0
    before = native["streams"]
    assert holder.verify() == "Ok"
    assert native["streams"] - before == 3


@pytest.mark.parametrize("at", [0, 70, 128, 600, 2559], ids=["rho", "tr", "s1", "s2", "t0"])
def test_a_damaged_key_is_not_prepared(native, at):
    scheme, damaged = Scheme(native, 44), bytearray(PRIVATE)
    damaged[at] ^= 1
    with pytest.raises(FirmwareError, match="prepare_private returned kKplusBadKey"):
        scheme.prepare(scheme.begin(), "private", bytes(damaged))
    assert not any(native.read(scheme.outputs[0]))


@pytest.mark.parametrize("at", [4, MATRIX_BYTES, MATRIX_BYTES + 4, MATRIX_BYTES + 200, -1])
def test_damaged_memory_does_not_sign_deterministically(native, at):
    holder = Holder(native, "private")
    holder.flip(at % holder.memory.size)
    assert holder.sign() == "BadKey"
    assert not any(native.read(holder.out))


def test_check_with_does_not_trust_the_prepared_matrix(native):
    holder = Holder(native, "private")
    holder.flip(4)
    assert holder.sign(RANDOM, PUBLIC) == "CheckFailed"
    assert not any(native.read(holder.out))


def test_a_key_of_another_kind_or_level_is_refused(native):
    assert Holder(native, "public").sign() == Holder(native, "private").verify() == "BadKey"
    holder = Holder(native, "public")
    larger = native.structure("kplus_mldsa_prepared_t", *native.allocate(40_000))
    checked(native, "kplus_mldsa_prepare_public", holder.mldsa, PUBLIC, len(PUBLIC), larger)
    holder.prepared = larger
    assert holder.verify() == "Ok"
    holder.describe(level=65)
    assert holder.verify(bytes(3309)) == "BadKey"


@pytest.mark.parametrize("kind", ["private", "public"])
def test_a_wiped_key_is_zero_and_is_refused(native, kind):
    holder = Holder(native, kind)
    native.call("kplus_mldsa_wipe_prepared", holder.prepared)
    assert not any(holder.contents)
    assert holder.sign() == holder.verify() == "BadKey"
    native.call("kplus_mldsa_wipe_prepared", None)


def test_a_public_key_leaves_nothing_of_the_private_key_that_it_replaces(native):
    holder = Holder(native, "private")
    checked(native, "kplus_mldsa_prepare_public", holder.mldsa, PUBLIC, 1312, holder.prepared)
    secrets = PRIVATE[32:64] + PRIVATE[128:]
    assert not any(secrets[i : i + 8] in holder.contents for i in range(0, len(secrets), 8))
    assert holder.verify() == "Ok"


@pytest.mark.parametrize(("kind", "key"), [("private", SEED), ("public", PUBLIC)])
def test_memory_that_is_too_small_is_refused_and_zeroed(native, kind, key):
    mldsa = Scheme(native, 44).begin()
    memory = native.allocate(size(44, f"PREPARED_{kind.upper()}") - 4)
    arguments = mldsa, key, len(key), native.structure("kplus_mldsa_prepared_t", *memory)
    assert status_of(native, f"kplus_mldsa_prepare_{kind}", *arguments) == "BadArgument"
    assert not any(native.read(memory))

"""A refused call leaves alone the boot app, a live handle, and memory that is not its output."""

import pytest

from kplus.api.calls import Message, checked, open_otbn, size, status_of
from kplus.api.protocol import pack, unpack
from kplus.checks import reference
from kplus.checks.kernels.ntt import evaluate
from kplus.checks.polynomials import sparse
from kplus.gen.dilithium.ring import DILITHIUM

N, Q = DILITHIUM.n, DILITHIUM.q
A = pack(DILITHIUM, sparse(DILITHIUM, {1: 5, 255: 9}))
METHOD, ENTRY = "kplus_polymul_t32", "kplus_entry_dilithium_ntt"
SEED, HUGE = bytes(range(32)), 2**62


def app(target, code=4128, address=0, data=224, copy=True):
    return target.structure(
        "kplus_otbn_app_t", code, address, data, target.allocate(4352) if copy else None
    )


def mldsa(target, otbn, **changes):
    members = {
        "level": "kplus_mldsa44",
        "backend": "kplus_mldsa_on_otbn",
        "otbn": otbn,
        "workspace": target.allocate(size(44, "SELF_TEST")),
        "workspace_bytes": size(44, "SELF_TEST"),
    }
    return target.structure("kplus_mldsa_t", **members | changes)


def room_to_prepare(target):
    return target.structure(
        "kplus_mldsa_prepared_t", *target.allocate(size(44, "PREPARED_PRIVATE"))
    )


def prepared(target, kind, key):
    on_ibex, room = mldsa(target, None, backend="kplus_mldsa_on_ibex"), room_to_prepare(target)
    checked(target, f"kplus_mldsa_prepare_{kind}", on_ibex, key, len(key), room)
    return room


def good_calls(target, otbn):
    """Each call with good arguments. A number is not a pointer, and None is optional."""
    out, scheme = target.allocate(8 * N), mldsa(target, otbn)
    message, public = (
        target.structure("kplus_mldsa_message_t", b"m", 1, b"c", 1, 0),
        reference.public_key(44, SEED),
    )
    signature, valid = target.allocate(2420), reference.sign(44, SEED, Message(b"m", b"c"))
    for name in ("open", "wipe", "close"):
        yield f"kplus_otbn_{name}", otbn
    for name in ("save", "restore"):
        yield f"kplus_otbn_{name}", otbn, app(target)
    yield "kplus_otbn_start", otbn, ENTRY, target.structure("kplus_otbn_input_t", 1024, A, N), 1
    yield "kplus_otbn_finish", otbn, ENTRY, 1024, out, N
    for name, inputs, outputs in (
        ("poly_mul", (METHOD, A, A), (METHOD, out)),
        ("ntt", (A,), (out,)),
        ("intt", (A,), (out,)),
        ("mac", (A, A), ()),
        ("sum", (), (out,)),
        ("challenge_mul", (0, A), (0, out)),
    ):
        yield f"kplus_{name}", otbn, *inputs, *outputs[-1:]
        yield f"kplus_{name}_start", otbn, *inputs
        yield f"kplus_{name}_finish", otbn, *outputs
    yield "kplus_challenge_load", otbn, A
    yield "kplus_matvec", otbn, 1, 1, A, A, target.allocate(2176), out
    yield "kplus_mldsa_keygen", scheme, SEED, None, None
    yield "kplus_mldsa_check_key", scheme, b"\1" * 2560, 2560
    yield "kplus_mldsa_sign", scheme, SEED, 32, message, SEED, None, signature
    yield "kplus_mldsa_verify", scheme, public, 1312, message, valid, 2420
    yield "kplus_mldsa_self_test", scheme
    yield "kplus_mldsa_prepare_private", scheme, SEED, 32, room_to_prepare(target)
    signer, verifier = prepared(target, "private", SEED), prepared(target, "public", public)
    yield "kplus_mldsa_sign_prepared", scheme, signer, message, SEED, None, signature
    yield "kplus_mldsa_verify_prepared", scheme, verifier, message, valid, 2420


def bad_arguments(target, otbn):
    for function, *arguments in good_calls(target, otbn):
        for i, argument in enumerate(arguments):
            if not isinstance(argument, int | None):
                yield function, *arguments[:i], None, *arguments[i + 1 :]

    # Under ASan, a write past this is an error.
    small = target.allocate(4 * N)
    for wrong in ({"code": 8196}, {"data": 222}, {"address": 3072}, {"copy": False}):
        for name in ("save", "restore"):
            yield f"kplus_otbn_{name}", otbn, app(target, **wrong)
    for address, words, count in ((1024, None, N), (2, A, N), (3068, A, 2), (0, A, HUGE)):
        good = target.pack("kplus_otbn_input_t", 0, A, 1)
        inputs = good + target.pack("kplus_otbn_input_t", address, words, count)
        yield "kplus_otbn_start", otbn, ENTRY, inputs, 2
        yield "kplus_otbn_finish", otbn, ENTRY, address, words and small, count
    for shape in ((0, 1), (9, 1), (1, 0), (1, 8), (HUGE, 1), (1, HUGE)):
        yield "kplus_matvec", otbn, *shape, A, A, small, small
    yield "kplus_challenge_mul", otbn, 4, A, small
    yield "kplus_challenge_mul_finish", otbn, 4, small
    for wrong in (
        {"level": None},
        {"backend": None},
        {"otbn": None},
        {"workspace": None},
        {"workspace": small, "workspace_bytes": small.size},
    ):
        yield "kplus_mldsa_keygen", mldsa(target, **{"otbn": otbn} | wrong), SEED, None, None
        yield "kplus_mldsa_self_test", mldsa(target, **{"otbn": otbn} | wrong)
    scheme, signature = mldsa(target, otbn), target.allocate(2420)
    no_memory = target.structure("kplus_mldsa_prepared_t", None, 10**5)
    for room in (None, no_memory):
        yield "kplus_mldsa_prepare_private", scheme, SEED, 32, room
        yield "kplus_mldsa_prepare_public", scheme, bytes(1312), 1312, room
    yield "kplus_mldsa_prepare_public", None, bytes(1312), 1312, room_to_prepare(target)
    yield "kplus_mldsa_prepare_public", scheme, None, 1312, room_to_prepare(target)
    for members in (
        (None, 5, None, 0, 0),
        (b"m", 1, None, 5, 0),
        (b"m", 1, A, 256, 0),
        (b"m", 1, None, 0, 1),
    ):
        message = target.structure("kplus_mldsa_message_t", *members)
        yield "kplus_mldsa_sign", scheme, SEED, 32, message, SEED, None, signature
        yield "kplus_mldsa_verify", scheme, bytes(1312), 1312, message, signature, 2420


def other_refusals(target, otbn):
    scheme, signature = mldsa(target, otbn), target.allocate(2420)
    message = target.structure("kplus_mldsa_message_t", b"m", 1, None, 0, 0)
    for key in (bytes(31), bytes(2560), b"\xff" * 2560):
        yield "BadKey", "kplus_mldsa_check_key", scheme, key, len(key)
        for kind in ("private", "public"):
            call = f"kplus_mldsa_prepare_{kind}", scheme, key, len(key), room_to_prepare(target)
            yield "BadKey", *call
        for random in (SEED, "kplus_mldsa_deterministic"):
            yield (
                "BadKey",
                "kplus_mldsa_sign",
                scheme,
                key,
                len(key),
                message,
                random,
                None,
                signature,
            )
    yield "BadKey", "kplus_mldsa_verify", scheme, A, len(A), message, signature, 2420
    yield "InvalidSignature", "kplus_mldsa_verify", scheme, bytes(1312), 1312, message, A, len(A)


def refuse_everything(target, otbn):
    calls = [("BadArgument", *call) for call in bad_arguments(target, otbn)]
    for expected, *call in [*calls, *other_refusals(target, otbn)]:
        before = bytes(target.otbn_memory()), target.read(otbn)
        assert status_of(target, *call) == expected, call[0]
        assert (bytes(target.otbn_memory()), target.read(otbn)) == before, call[0]


def test_the_boot_app_outlasts_every_refusal(native):
    native.load_boot_app()
    before, otbn, out = bytes(native.otbn_memory()), open_otbn(native), native.allocate(4 * N)
    refuse_everything(native, otbn)
    for call in (("kplus_ntt_finish", out), ("kplus_sum", out), ("kplus_challenge_mul", 0, A, out)):
        assert status_of(native, call[0], otbn, *call[1:]) == "BadSequence"
    assert bytes(native.otbn_memory()) == before
    checked(native, "kplus_otbn_save", otbn, app(native))


def test_a_run_outlasts_every_refusal(native):
    otbn, out = open_otbn(native), native.allocate(4 * N)
    checked(native, "kplus_ntt_start", otbn, A)
    assert status_of(native, "kplus_otbn_open", otbn) == "Busy"
    assert status_of(native, "kplus_otbn_save", otbn, app(native)) == "BadSequence"
    refuse_everything(native, otbn)
    checked(native, "kplus_ntt_finish", otbn, out)
    assert unpack(native.read(out)) == evaluate(DILITHIUM, unpack(A))


@pytest.mark.parametrize("filling", [b"\0", b"\1", b"\xff"])
def test_a_handle_that_was_never_opened_does_nothing(native, filling):
    native.load_boot_app()
    before, otbn = bytes(native.otbn_memory()), native.allocate(filling * 64)
    for call in good_calls(native, otbn):
        if call[0] != "kplus_otbn_open":
            assert status_of(native, *call) == "BadSequence", call[0]
    assert bytes(native.otbn_memory()) == before


@pytest.mark.parametrize("again", [False, True], ids=["the same handle", "a new open"])
@pytest.mark.parametrize("use", ["wipe", "transform", "failure"])
def test_a_save_comes_too_late(native, use, again):
    native.load_boot_app()
    otbn = open_otbn(native)
    if use == "wipe":
        checked(native, "kplus_otbn_wipe", otbn)
    else:
        native.call("kplus_ntt", otbn, A if use == "transform" else pack(DILITHIUM, [Q] * N), A)
    if again:
        checked(native, "kplus_otbn_open", otbn)
    assert status_of(native, "kplus_otbn_save", otbn, app(native)) == "BadSequence"
    checked(native, "kplus_otbn_save", otbn, app(native, code=0, data=0, copy=False))
    checked(native, "kplus_otbn_close", otbn)
    assert status_of(native, "kplus_otbn_save", open_otbn(native), app(native)) == "BadSequence"

"""A handle beside other software that uses OTBN between its calls."""

import struct

import pytest

from kplus.api.calls import checked, open_otbn, status_of
from kplus.api.protocol import pack, unpack
from kplus.api.schoolbook import schoolbook
from kplus.bench.mldsa.builds import NO_BOOT_APP
from kplus.checks.kernels.ntt import evaluate
from kplus.checks.polynomials import sparse
from kplus.gen.dilithium.ring import DILITHIUM
from kplus.simulators.target import EarlGrey
from kplus.toolchain.artefacts import (
    HOST,
    ibex_objects,
    link_ibex,
)

N = DILITHIUM.n
A, B = sparse(DILITHIUM, {1: 5, 255: 9}), sparse(DILITHIUM, {2: 7})
OTBN = 0x4113_0000
CMD, STATUS, LOAD_CHECKSUM, IMEM, DMEM = (OTBN + x for x in (0x10, 0x18, 0x28, 0x4000, 0x8000))


def let_otbn_finish(target):
    while target.call("kplus_port_read32", STATUS):
        target.call("kplus_port_wait")


def command(target, value):
    target.call("kplus_port_write32", CMD, value)
    let_otbn_finish(target)


def another_challenge(target):
    checked(
        target,
        "kplus_challenge_load",
        open_otbn(target),
        pack(DILITHIUM, sparse(DILITHIUM, {1: -1})),
    )


def another_sum(target):
    checked(target, "kplus_mac", open_otbn(target), pack(DILITHIUM, B), pack(DILITHIUM, B))


def another_image(target):
    checked(
        target,
        "kplus_poly_mul",
        open_otbn(target),
        "kplus_polymul_t8",
        pack(DILITHIUM, B),
        pack(DILITHIUM, B),
        pack(DILITHIUM, B),
    )


def an_open_and_a_close(target):
    checked(target, "kplus_otbn_close", open_otbn(target))


def a_wipe_by_another_handle(target):
    checked(target, "kplus_otbn_wipe", open_otbn(target))


def another_drivers_app(target):
    for memory in (0xC3, 0x1E):
        command(target, memory)
    target.call("kplus_port_write32", IMEM, 0x73)  # ecall
    command(target, 0xD8)
    target.call("kplus_port_write32", OTBN, 1)  # It acknowledges the interrupt.


def another_drivers_write(target):
    target.call("kplus_port_write32", DMEM, 0)


def a_bare_wipe_of_dmem(target):
    command(target, 0xC3)


def a_bare_wipe_of_imem(target):
    command(target, 0x1E)


TOUCHING = [
    another_challenge,
    another_sum,
    another_image,
    an_open_and_a_close,
    a_wipe_by_another_handle,
    another_drivers_app,
    another_drivers_write,
]
OTHERS = [*TOUCHING, a_bare_wipe_of_dmem, a_bare_wipe_of_imem]


def transforms(target, otbn):
    out = target.allocate(4 * N)
    checked(target, "kplus_ntt", otbn, pack(DILITHIUM, A), out)
    return unpack(target.read(out)) == evaluate(DILITHIUM, A)


@pytest.mark.parametrize("wiped", [False, True])
@pytest.mark.parametrize("other", OTHERS)
def test_an_image_is_loaded_again(native, other, wiped):
    otbn = open_otbn(native)
    assert transforms(native, otbn)
    other(native)
    if wiped:
        checked(native, "kplus_otbn_wipe", otbn)
    assert transforms(native, otbn)
    loads = native["loads"]
    assert transforms(native, otbn)
    assert native["loads"] == loads


@pytest.mark.parametrize("other", OTHERS)
def test_the_strided_product_keeps_its_factors_through_a_reload(native, other):
    otbn, out = open_otbn(native), native.allocate(4 * N)
    for a in (B, A):
        factors = pack(DILITHIUM, a), pack(DILITHIUM, B)
        checked(native, "kplus_poly_mul", otbn, "kplus_polymul_t32_strided", *factors, out)
        assert unpack(native.read(out)) == schoolbook(DILITHIUM, a, B)
        other(native)


@pytest.mark.parametrize("transform_between", [False, True])
@pytest.mark.parametrize("kind", [0, 3])
@pytest.mark.parametrize("other", OTHERS)
def test_a_lost_challenge_is_reported(native, other, kind, transform_between):
    otbn, out, one = (
        open_otbn(native),
        native.allocate(4 * N),
        pack(DILITHIUM, sparse(DILITHIUM, {0: 1})),
    )
    checked(native, "kplus_challenge_load", otbn, one)
    other(native)
    assert not transform_between or transforms(native, otbn)
    assert (
        status_of(native, "kplus_challenge_mul", otbn, kind, pack(DILITHIUM, B), out)
        == "BadSequence"
    )
    assert not any(native.read(out))
    checked(native, "kplus_challenge_load", otbn, one)
    checked(native, "kplus_challenge_mul", otbn, kind, pack(DILITHIUM, B), out)
    assert list(struct.unpack(f"<{N}i", native.read(out))) == B


@pytest.mark.parametrize("transform_between", [False, True])
@pytest.mark.parametrize("next_call", ["kplus_mac", "kplus_sum"])
@pytest.mark.parametrize("other", OTHERS)
def test_a_lost_sum_is_reported(native, other, next_call, transform_between):
    otbn, out, term = (
        open_otbn(native),
        native.allocate(4 * N),
        [pack(DILITHIUM, evaluate(DILITHIUM, x)) for x in (A, B)],
    )
    checked(native, "kplus_mac", otbn, *term)
    other(native)
    assert not transform_between or transforms(native, otbn)
    assert (
        status_of(native, next_call, otbn, *(term if next_call == "kplus_mac" else [out]))
        == "BadSequence"
    )
    checked(native, "kplus_mac", otbn, *term)
    checked(native, "kplus_sum", otbn, out)
    assert unpack(native.read(out)) == schoolbook(DILITHIUM, A, B)


@pytest.mark.parametrize("other", TOUCHING)
def test_a_lost_run_is_reported_and_the_others_data_stays(native, other):
    otbn, out = open_otbn(native), native.allocate(4 * N)
    checked(native, "kplus_ntt_start", otbn, pack(DILITHIUM, A))
    let_otbn_finish(native)
    other(native)
    before = bytes(native.otbn_memory())
    assert status_of(native, "kplus_ntt_finish", otbn, out) == "BadSequence"
    assert not any(native.read(out))
    assert bytes(native.otbn_memory()) == before
    assert transforms(native, otbn)


def test_a_mode_of_ones_own_does_not_run_on_what_another_left(native):
    otbn, call = open_otbn(native), ("kplus_entry_dilithium_mac_finish", None, 0)
    checked(native, "kplus_mac", otbn, pack(DILITHIUM, A), pack(DILITHIUM, B))
    an_open_and_a_close(native)
    assert status_of(native, "kplus_otbn_start", otbn, *call) == "BadSequence"


def test_a_handle_waits_its_turn(native):
    first, second, out = open_otbn(native), open_otbn(native), native.allocate(4 * N)
    checked(native, "kplus_ntt_start", first, pack(DILITHIUM, A))
    assert status_of(native, "kplus_ntt_start", second, pack(DILITHIUM, B)) == "Busy"
    assert status_of(native, "kplus_otbn_close", second) == "Busy"
    let_otbn_finish(native)
    assert status_of(native, "kplus_ntt_finish", second, out) == "BadSequence"
    checked(native, "kplus_ntt_finish", first, out)
    assert unpack(native.read(out)) == evaluate(DILITHIUM, A)


def test_a_handle_notices_the_drop_in():
    tiny = {"mldsa/tiny.c": HOST / "mldsa/tiny.c"}
    with EarlGrey(link_ibex(ibex_objects(replace=tiny, defines=NO_BOOT_APP))) as ibex:
        otbn, out = open_otbn(ibex), ibex.allocate(4 * N)
        checked(ibex, "kplus_mac", otbn, pack(DILITHIUM, A), pack(DILITHIUM, B))
        ibex.call("mldsa44_tiny_pub_from_seed", ibex.allocate(1312), bytes(32))
        assert status_of(ibex, "kplus_sum", otbn, out) == "BadSequence"
        assert transforms(ibex, otbn)


def test_the_checksum_keeps_nothing_of_an_operand(native):
    otbn, seen = open_otbn(native), set()
    for poly in (A, B):
        checked(native, "kplus_ntt_start", otbn, pack(DILITHIUM, poly))
        seen.add(native.call("kplus_port_read32", LOAD_CHECKSUM))
        checked(native, "kplus_ntt_finish", otbn, pack(DILITHIUM, poly))
        seen.add(native.call("kplus_port_read32", LOAD_CHECKSUM))
    assert len(seen) == 1

"""The product whose copy loops reorder its coefficients, which has its own way in and out."""

import random

import pytest

from kplus.api.calls import checked, open_otbn, status_of
from kplus.api.protocol import pack, unpack
from kplus.api.schoolbook import schoolbook
from kplus.checks.polynomials import random_poly
from kplus.gen.dilithium.ring import DILITHIUM
from kplus.toolchain.artefacts import build_image
from kplus.toolchain.memory import DMEM_BYTES

N, Q = DILITHIUM.n, DILITHIUM.q
RNG = random.Random(11)
A, B = random_poly(DILITHIUM, RNG), random_poly(DILITHIUM, RNG)
PRODUCT = schoolbook(DILITHIUM, A, B)
METHOD = "kplus_polymul_t32_strided"
STATUS, LOAD_CHECKSUM = 0x4113_0018, 0x4113_0028


def multiply(target, otbn, a=A, b=B):
    """The status, once the output is known to be the product or, after a failure, zero."""
    out = target.allocate(b"\xa5" * 4 * N)
    operands = pack(DILITHIUM, a), pack(DILITHIUM, b)
    status = status_of(target, "kplus_poly_mul", otbn, METHOD, *operands, out)
    assert unpack(target.read(out)) == (PRODUCT if status == "Ok" else [0] * N)
    return status


def start(target, otbn):
    checked(target, "kplus_poly_mul_start", otbn, METHOD, pack(DILITHIUM, A), pack(DILITHIUM, B))


def wiped(target):
    return not any(target.otbn_memory().dmem_valid)


def test_dmem_has_the_order_that_the_manual_gives(native):
    assert multiply(native, open_otbn(native)) == "Ok"
    address = build_image("polymul_t32_strided").symbols["poly_result"]
    words = unpack(bytes(native.otbn_memory().dmem)[address : address + 4 * N])
    assert words == [PRODUCT[16 * j + r] for r in range(16) for j in range(16)]


def test_the_image_stays_resident(native):
    otbn = open_otbn(native)
    assert multiply(native, otbn) == "Ok"
    loads, transfers = native["loads"], native["transfers"]
    assert multiply(native, otbn) == "Ok"
    assert (native["loads"], native["transfers"]) == (loads, transfers + 3 * N)


def test_a_start_does_the_wipe_that_a_failure_put_off(native):
    """The image never writes DMEM's last word, so only a wipe removes what is planted there."""
    otbn = open_otbn(native)
    start(native, otbn)
    while native.call("kplus_port_read32", STATUS):
        native.call("kplus_port_wait")
    memory = native.otbn_memory()
    memory.put("dmem", DMEM_BYTES - 4, b"left")
    native.request("poke", data=bytes(memory))
    native.call("kplus_port_write32", LOAD_CHECKSUM, 0)  # As if other software had come between.
    out = native.allocate(4 * N)
    assert status_of(native, "kplus_poly_mul_finish", otbn, METHOD, out) == "BadSequence"
    assert native.otbn_memory().dmem_valid[-1]
    assert multiply(native, otbn) == "Ok"
    assert not native.otbn_memory().dmem_valid[-1]


def test_another_handle_comes_between_two_products(native):
    otbn, other, out = open_otbn(native), open_otbn(native), native.allocate(4 * N)
    assert multiply(native, otbn) == "Ok"
    checked(native, "kplus_ntt", other, pack(DILITHIUM, A), out)
    assert multiply(native, otbn) == "Ok"
    checked(native, "kplus_intt", other, out, out)
    assert unpack(native.read(out)) == A


@pytest.mark.parametrize("operand", ["a", "b"])
def test_an_operand_out_of_range(native, operand):
    otbn = open_otbn(native)
    assert multiply(native, otbn, **{operand: [*A[:-1], Q]}) == "OutOfRange"
    assert wiped(native)
    assert multiply(native, otbn) == "Ok"


def test_calls_out_of_order(native):
    otbn, out = open_otbn(native), native.allocate(b"\xa5" * 4 * N)
    assert status_of(native, "kplus_poly_mul_finish", otbn, METHOD, out) == "BadSequence"
    assert not any(native.read(out))
    start(native, otbn)
    assert multiply(native, otbn) == "BadSequence"
    assert wiped(native)
    assert multiply(native, otbn) == "Ok"
    checked(native, "kplus_otbn_close", otbn)
    assert multiply(native, otbn) == "BadSequence"
    assert wiped(native)


def test_a_busy_otbn_is_left_alone(native):
    otbn, other, out = open_otbn(native), open_otbn(native), native.allocate(4 * N)
    start(native, other)
    assert multiply(native, otbn) == "Busy"
    checked(native, "kplus_poly_mul_finish", other, METHOD, out)
    assert unpack(native.read(out)) == PRODUCT


@pytest.mark.parametrize(
    ("fault", "status"),
    [
        ({"error_run": 1, "error_bits": 8}, "OtbnError"),
        ({"miscounted_run": 1}, "BadInstructionCount"),
        ({"corrupt_load": 100}, "BadChecksum"),
    ],
)
def test_a_fault_leaves_no_factor_in_dmem(native, fault, status):
    otbn = open_otbn(native)
    native["software_errors_fatal"] = 0
    for name, value in fault.items():
        native[name] = value
    assert multiply(native, otbn) == status
    assert wiped(native)
    assert multiply(native, otbn) == "Ok"

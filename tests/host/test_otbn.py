import itertools

import pytest

from kplus.api.calls import checked, open_otbn, status_of, statuses
from kplus.api.protocol import pack, unpack
from kplus.api.schoolbook import schoolbook
from kplus.checks.polynomials import sparse
from kplus.gen.dilithium.ring import DILITHIUM
from kplus.toolchain.artefacts import (
    build_image,
)

N = DILITHIUM.n
A = sparse(DILITHIUM, {1: 5, 255: 9})
BUSY_WIPING, LOCKED = 4, 0xFF


def multiply(target, otbn):
    out = target.allocate(4 * N)
    status = status_of(
        target,
        "kplus_poly_mul",
        otbn,
        "kplus_polymul_t32",
        pack(DILITHIUM, A),
        pack(DILITHIUM, A),
        out,
    )
    assert unpack(target.read(out)) == (schoolbook(DILITHIUM, A, A) if status == "Ok" else [0] * N)
    return status


def test_statuses_are_far_apart():
    assert min((a ^ b).bit_count() for a, b in itertools.combinations([0, *statuses()], 2)) >= 4


def test_program_and_constants_are_resident_apart(native):
    image, otbn = build_image("polymul_t32"), open_otbn(native)

    def words_loaded():
        before = native["loads"], native["transfers"]
        assert multiply(native, otbn) == "Ok"
        return native["loads"] - before[0], native["transfers"] - before[1] - 3 * N

    everything = len(image.imem) // 4, len(image.data) // 4
    assert words_loaded() == everything
    assert words_loaded() == (0, 0)
    checked(native, "kplus_otbn_wipe", otbn)
    assert words_loaded() == (0, everything[1])
    checked(native, "kplus_otbn_close", otbn)
    assert not any(native.otbn_memory().dmem_valid)
    otbn = open_otbn(native)
    assert words_loaded() == everything


@pytest.mark.parametrize(
    ("fault", "status", "afterwards"),
    [
        ({"error_run": 1, "error_bits": 8}, "OtbnError", "Ok"),
        ({"error_run": 1, "error_bits": 1 << 17}, "Locked", "Locked"),
        ({"miscounted_run": 1}, "BadInstructionCount", "Ok"),
        ({"corrupt_load": 100}, "BadChecksum", "Ok"),
        ({"endless_run": 1}, "Timeout", "Busy"),
    ],
)
def test_each_fault_has_its_own_error(native, fatal, fault, status, afterwards):
    otbn = open_otbn(native)
    native["software_errors_fatal"] = int(fatal)
    if fatal and status == "OtbnError":
        status = afterwards = "Locked"
    for name, value in fault.items():
        native[name] = value
    assert multiply(native, otbn) == status
    assert status == "Timeout" or not any(native.otbn_memory().dmem_valid)
    assert multiply(native, otbn) == afterwards


def test_a_wipe_that_had_to_wait_comes_first(native):
    otbn = open_otbn(native)
    native["endless_run"] = 1
    assert multiply(native, otbn) == "Timeout"
    assert status_of(native, "kplus_otbn_close", otbn) == "Busy"
    native.request("occupy", 1, 0, 0)
    checked(native, "kplus_ntt_start", otbn, pack(DILITHIUM, A))
    assert not any(native.otbn_memory().dmem_valid[768:])


def test_busy_then_locked_touches_no_memory(native):
    opened = open_otbn(native)
    native.request("occupy", BUSY_WIPING, 10**9, LOCKED)
    assert status_of(native, "kplus_otbn_open", native.room_for("kplus_otbn_t")) == "Busy"
    assert multiply(native, opened) == "Busy"
    native.request("occupy", BUSY_WIPING, 0, LOCKED)
    assert status_of(native, "kplus_otbn_open", native.room_for("kplus_otbn_t")) == "Locked"
    assert multiply(native, opened) == "Locked"
    assert (native["loads"], native["transfers"]) == (0, 0)


def app(target, imem=4128, address=0, dmem=224):
    copy = target.allocate(imem + dmem)
    return target.structure("kplus_otbn_app_t", imem, address, dmem, copy)


def test_the_boot_app_comes_back(native):
    native.load_boot_app()
    before, otbn, saved = native.otbn_memory(), open_otbn(native), app(native)
    checked(native, "kplus_otbn_save", otbn, saved)
    assert multiply(native, otbn) == "Ok"
    checked(native, "kplus_otbn_restore", otbn, saved)
    after = native.otbn_memory()
    assert after.imem[:4128] == before.imem[:4128]
    assert bytes(after)[8192:] == bytes(before)[8192:]


def test_a_damaged_restore_is_noticed(native):
    native.load_boot_app()
    otbn, saved = open_otbn(native), app(native)
    checked(native, "kplus_otbn_save", otbn, saved)
    native["corrupt_load"] = native["loads"] + 7
    assert status_of(native, "kplus_otbn_restore", otbn, saved) == "BadChecksum"


@pytest.mark.parametrize("extents", [(8196, 0, 0), (2, 0, 0), (0, 3072, 4), (0, 2, 4)])
def test_extents_off_the_bus_are_refused(native, extents):
    native.load_boot_app()
    assert (
        status_of(native, "kplus_otbn_save", open_otbn(native), app(native, *extents))
        == "BadArgument"
    )
    assert any(native.otbn_memory().dmem_valid)

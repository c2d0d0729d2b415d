"""The ML-DSA rows count attempts rightly, notice wrong results, and use the memory they state."""

import dataclasses
from unittest import mock

import pytest
from dilithium_py import ml_dsa

from kplus.api.calls import LEVELS, size
from kplus.api.schoolbook import WrongResult
from kplus.bench.mldsa.attempts import EXPECTED_ATTEMPTS
from kplus.bench.mldsa.cases import IMAGE, MESSAGES, ONE_MESSAGE, RANDOM, cases
from kplus.bench.mldsa.operations import DropIn, Library
from kplus.gen.errors import KplusError


def flipped(case, member):
    data = getattr(case, member)
    return dataclasses.replace(case, **{member: bytes([data[0] ^ 1]) + data[1:]})


@pytest.mark.parametrize("level", LEVELS)
def test_the_attempts_are_those_that_dilithium_py_makes(level):
    oracle = getattr(ml_dsa, f"ML_DSA_{level}")
    for case in cases(level, MESSAGES[:4]):
        with mock.patch.object(
            oracle, "_expand_mask_vector", wraps=oracle._expand_mask_vector
        ) as masks:
            signature = oracle._sign_internal(case.private, bytes(2) + case.message, RANDOM)
        assert (case.signature, case.attempts) == (signature, masks.call_count)


def test_the_attempts_of_another_message_s_signature_are_refused():
    (case,) = cases(44, ONE_MESSAGE)
    with pytest.raises(KplusError, match="not from this key"):
        _ = flipped(case, "message").attempts


@pytest.mark.parametrize("level", LEVELS)
def test_each_fit_is_read_between_its_points(level):
    attempts = [case.attempts for case in cases(level, MESSAGES)]
    assert min(attempts) < EXPECTED_ATTEMPTS[level] < max(attempts)


@pytest.mark.parametrize(
    ("operation", "member"),
    [
        (Library().keygen, "private"),
        (Library().sign, "signature"),
        (Library().verify, "message"),
        (Library().verify_in_flash, "message"),
        (DropIn(boot_app=True).keygen, "public"),
        (DropIn(boot_app=True).sign, "signature"),
        (DropIn(boot_app=True).verify, "message"),
    ],
)
def test_a_wrong_result_gives_no_figure(ibex, operation, member):
    (case,) = cases(44, (MESSAGES[2],))  # It takes one attempt.
    with pytest.raises(WrongResult):
        operation(ibex, flipped(case, member))


def test_the_image_is_verified_from_flash_in_the_least_workspace(ibex):
    (case,) = cases(87, (IMAGE,))
    assert Library(fast=False).verify_in_flash(ibex, case) == size(87, "WORKSPACE")
    constants = ibex.interface.constants
    flash, sram = (
        ibex.read((constants[name], constants[f"{name}_BYTES"]))
        for name in ("SIM_FLASH", "SIM_SRAM")
    )
    assert len(IMAGE) == 64 * 1024
    assert IMAGE in flash
    assert IMAGE[:32] not in sram

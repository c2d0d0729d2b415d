import random
import struct

import pytest

from kplus.api import METHODS
from kplus.api.calls import FirmwareError, checked, open_otbn, status_of
from kplus.api.driver import driver_matvec
from kplus.api.protocol import pack, unpack
from kplus.api.schoolbook import schoolbook, schoolbook_matvec
from kplus.checks.kernels import find_kernel
from kplus.checks.kernels.matvec import draw_operands
from kplus.checks.kernels.ntt import evaluate
from kplus.checks.polynomials import random_poly, sparse
from kplus.gen.dilithium.ring import DILITHIUM

N, Q = DILITHIUM.n, DILITHIUM.q
RNG = random.Random(4)
A, B = random_poly(DILITHIUM, RNG), random_poly(DILITHIUM, RNG)
C = sparse(DILITHIUM, {3: 1, 200: -1})
KINDS = {"small": 0, "small_paired": 1, "t0": 2, "t1": 3}


@pytest.fixture(params=["native", "ibex"])
def target(request):
    return request.getfixturevalue(request.param)


def refused(target, status, *call):
    """The call fails with this status, and leaves DMEM wiped."""
    assert status_of(target, *call) == status
    assert not any(target.otbn_memory().dmem_valid)


@pytest.mark.parametrize("image", METHODS)
def test_full_products(target, image):
    otbn, a = open_otbn(target), target.allocate(pack(DILITHIUM, A))
    checked(target, "kplus_poly_mul", otbn, f"kplus_{image}", a, pack(DILITHIUM, B), a)
    assert unpack(target.read(a)) == schoolbook(DILITHIUM, A, B)


def test_the_operands_are_free_once_a_start_returns(target):
    otbn, a = open_otbn(target), target.allocate(pack(DILITHIUM, A))
    checked(target, "kplus_poly_mul_start", otbn, "kplus_polymul_t32", a, pack(DILITHIUM, B))
    target.write(a.address, bytes(a.size))
    checked(target, "kplus_poly_mul_finish", otbn, "kplus_polymul_t32", a)
    assert unpack(target.read(a)) == schoolbook(DILITHIUM, A, B)


def test_a_sum_outlasts_transforms(target):
    otbn, a, out = open_otbn(target), target.allocate(4 * N), target.allocate(4 * N)
    for _ in range(8):
        checked(target, "kplus_ntt", otbn, pack(DILITHIUM, A), a)
        checked(target, "kplus_mac", otbn, a, pack(DILITHIUM, evaluate(DILITHIUM, B)))
    checked(target, "kplus_sum", otbn, out)
    assert unpack(target.read(out)) == [8 * x % Q for x in schoolbook(DILITHIUM, A, B)]
    checked(target, "kplus_intt", otbn, a, out)
    assert unpack(target.read(out)) == A


@pytest.mark.parametrize("kind", KINDS)
def test_challenge_products(target, kind):
    kernel, otbn = find_kernel(f"challenge_{kind}"), open_otbn(target)
    for operands in (kernel.random_input(RNG), *list(kernel.extremes().values())[:2]):
        data = target.allocate(pack(DILITHIUM, *operands[1]))
        checked(target, "kplus_challenge_load", otbn, pack(DILITHIUM, *operands[:1]))
        checked(target, "kplus_challenge_mul", otbn, KINDS[kind], data, data)
        assert list(map(list, struct.iter_unpack(f"<{N}i", target.read(data)))) == kernel.oracle(
            operands
        )


@pytest.mark.parametrize("shape", [(1, 1), (2, 3), (8, 7)])
def test_matrix_vector_products(native, shape):
    operands = draw_operands(DILITHIUM, *shape, random_poly, RNG)
    assert driver_matvec(native, DILITHIUM, *operands, calls=2) == schoolbook_matvec(
        DILITHIUM, *operands
    )


@pytest.mark.parametrize("bad", [Q, -(2**31), -1])  # The driver reads them as unsigned.
@pytest.mark.parametrize("position", [0, N - 1])
def test_an_operand_out_of_range(native, bad, position):
    otbn, wrong = open_otbn(native), pack(DILITHIUM, sparse(DILITHIUM, {position: bad}))
    for function, *inputs in (
        ("kplus_poly_mul", "kplus_polymul_t32", wrong, pack(DILITHIUM, B)),
        ("kplus_poly_mul", "kplus_polymul_t8", pack(DILITHIUM, A), wrong),
        ("kplus_ntt", wrong),
        ("kplus_intt", wrong),
        ("kplus_matvec", 1, 1, wrong, bytes(4 * N), native.allocate(2176)),
        (
            "kplus_matvec",
            1,
            1,
            pack(DILITHIUM, A),
            pack(DILITHIUM, sparse(DILITHIUM, {position: -(2**19) - 1})),
            native.allocate(2176),
        ),
    ):
        out = native.allocate(4 * N)
        refused(native, "OutOfRange", function, otbn, *inputs, out)
        assert not any(native.read(out))


@pytest.mark.parametrize(
    ("kind", "bad"), [(0, 515), (0, -515), (1, 3), (2, 2**15), (3, -1), (3, 1024)]
)
def test_a_small_operand_out_of_range(native, kind, bad):
    polys = [[0] * N, sparse(DILITHIUM, {9: bad})][kind != 1 :]
    otbn, out = open_otbn(native), native.allocate(4 * N * len(polys))
    checked(native, "kplus_challenge_load", otbn, pack(DILITHIUM, C))
    refused(native, "OutOfRange", "kplus_challenge_mul", otbn, kind, pack(DILITHIUM, *polys), out)
    assert not any(native.read(out))


@pytest.mark.parametrize(
    "c", [sparse(DILITHIUM, {0: 2}), sparse(DILITHIUM, dict.fromkeys(range(61), -1))]
)
def test_a_challenge_out_of_range(native, c):
    refused(native, "OutOfRange", "kplus_challenge_load", open_otbn(native), pack(DILITHIUM, c))


@pytest.mark.parametrize("shape", [(0, 1), (9, 1), (1, 8)])
def test_a_shape_out_of_range(native, shape):
    matrix, vector = [[A] * shape[1]] * shape[0], [[0] * N] * shape[1]
    with pytest.raises(FirmwareError, match="BadArgument"):
        driver_matvec(native, DILITHIUM, matrix, vector)


def test_calls_out_of_order(native):
    otbn, out, small = open_otbn(native), native.allocate(4 * N), pack(DILITHIUM, C)
    refused(native, "BadSequence", "kplus_ntt_finish", otbn, out)
    refused(native, "BadSequence", "kplus_sum", otbn, out)
    refused(native, "BadSequence", "kplus_challenge_mul", otbn, 0, small, out)
    checked(native, "kplus_ntt_start", otbn, pack(DILITHIUM, A))
    refused(native, "BadSequence", "kplus_intt_finish", otbn, out)
    checked(native, "kplus_ntt_start", otbn, pack(DILITHIUM, A))
    refused(native, "BadSequence", "kplus_ntt_start", otbn, pack(DILITHIUM, A))
    for ending in (
        ("kplus_mac", pack(DILITHIUM, A), pack(DILITHIUM, B)),
        ("kplus_poly_mul", "kplus_polymul_t32", pack(DILITHIUM, A), pack(DILITHIUM, B), out),
    ):
        checked(native, "kplus_challenge_load", otbn, small)
        checked(native, ending[0], otbn, *ending[1:])
        refused(native, "BadSequence", "kplus_challenge_mul", otbn, 0, small, out)
    for _ in range(8):
        checked(native, "kplus_mac", otbn, pack(DILITHIUM, A), pack(DILITHIUM, B))
    refused(native, "BadSequence", "kplus_mac", otbn, pack(DILITHIUM, A), pack(DILITHIUM, B))
    checked(native, "kplus_otbn_close", otbn)
    refused(native, "BadSequence", "kplus_ntt", otbn, pack(DILITHIUM, A), out)

"""Compress and Decompress in ML-KEM's images, for every value. Random inputs can miss one."""

import random

import numpy as np
import pytest

from kplus.api.fips203 import N, Q, compress, decompress, dot, ntt, sample_binomial
from kplus.checks.kernels import all_kernels
from kplus.checks.kernels.mlkem import SCALE
from kplus.checks.kernels.mlkem_runs import Runs
from kplus.gen.mlkem.levels import LEVELS
from kplus.simulators.model import Model

EVERY_X = np.resize(np.arange(Q), (14, N))

pytestmark = pytest.mark.parametrize("level", LEVELS.values(), ids=lambda level: level.name)


def factors(level, x, rng):
    """A row and a vector whose product is x. All their terms but one are random."""
    row, vector = rng.integers(0, Q, (2, level.k, N))
    row[0], vector[0] = 0, np.tile([1, 0], N // 2)
    row[0] = (ntt(x) * pow(SCALE, -1, Q) - dot(row, vector)) % Q
    return row, vector


def test_compress_of_every_x_with_every_error_and_bit(level):
    """The lane below may carry, so each x is tried in both lanes of a limb."""
    runs, rng = Runs(Model(), level), np.random.default_rng(0)
    for x in (*EVERY_X, *np.roll(EVERY_X, N // 2, axis=1)):
        for field in (0b1100, 0b0100, 0b0101, 0b0010, 0b0011):
            fields, product = np.full((1, N), field), factors(level, x, rng)
            total = x + sample_binomial(fields, 2)[0]
            assert np.array_equal(runs.u(*product, fields), compress(total, level.du))
            bits = rng.integers(0, 2, N)
            for m in (bits, 1 - bits):
                v = runs.v(*product, fields, m)
                assert np.array_equal(v, compress(total + 1665 * m, level.dv))


def test_decompress_of_every_value_of_u_at_every_position(level):
    runs, d = Runs(Model(), level), level.du
    for first in range(0, 2**d, level.k):
        y = (np.arange(first, first + level.k)[:, None] + 37 * np.arange(N)) % 2**d
        assert np.array_equal(runs.ciphertext(y) * SCALE % Q, ntt(decompress(y, d)))


def test_the_message_for_every_value_of_v_at_every_position_and_for_every_x(level):
    """v - w lies on either side of where the bit changes, so a v that is off by one shows."""
    runs, rng, d = Runs(Model(), level), np.random.default_rng(0), level.dv
    for first in range(2**d):
        y = (first + 5 * np.arange(N)) % 2**d
        for x in (*(np.full(N, edge) for edge in (832, 833, 2496, 2497)), EVERY_X[first % 14]):
            product = factors(level, (decompress(y, d) - x) % Q, rng)
            assert np.array_equal(runs.message(*product, y), compress(x, 1))


def test_no_mode_relies_on_a_register_that_it_has_not_set(level):
    """Each seed of the model starts every run with other noise in the registers."""
    for kernel in (x for x in all_kernels().values() if x.image == level.name):
        operands = kernel.random_input(random.Random(0))
        for seed in range(8):
            kernel.check(Model(seed), operands, f"seed {seed}")

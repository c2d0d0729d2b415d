"""The Ibex backend's Compress and Decompress, for every value, with the most noise it may meet."""

from fractions import Fraction

import numpy as np
import pytest

from kplus.api.calls import KEM_LEVELS
from kplus.api.fields import packed, unpacked
from kplus.api.fips203 import N, Q, compress, decompress, sample_binomial
from kplus.gen.mlkem.firmware import ibex_noise
from kplus.gen.mlkem.levels import LEVELS

NOISE = int(ibex_noise(4).magnitude)
EVERY_X = np.resize(np.arange(Q), (14, N))
FIELDS = {-2: 0b1100, -1: 0b0100, 0: 0b0101, 1: 0b0010, 2: 0b0011}  # The PRF's bits for each error.

pytestmark = pytest.mark.parametrize("level", KEM_LEVELS)


def fractions(x, noise):
    return ((x * 2**32 // Q + noise) % 2**32).astype("<u4").tobytes()


def call(target, name, level, size, *inputs):
    target.free()
    out = target.allocate(size)
    target.call(f"kplus_kem_{name}", f"kplus_mlkem{level}", out, *inputs)
    return target.read(out)


def test_the_oracles_round_as_the_standard_says(level):
    for d in (1, LEVELS[level].du, LEVELS[level].dv):
        nearest = [int(Fraction(x << d, Q) + Fraction(1, 2)) % 2**d for x in range(Q)]
        assert compress(np.arange(Q), d).tolist() == nearest
        nearest = [int(Fraction(y * Q, 2**d) + Fraction(1, 2)) for y in range(2**d)]
        assert decompress(np.arange(2**d), d).tolist() == nearest
    assert sample_binomial(np.array([*FIELDS.values()]), 2).tolist() == [*FIELDS]


@pytest.mark.parametrize("noise", [-NOISE, NOISE])
def test_compress_of_every_x_with_every_error_and_bit(native, level, noise):
    du, dv = LEVELS[level].du, LEVELS[level].dv
    for x in EVERY_X:
        for error, field in FIELDS.items():
            inputs = fractions(x, noise), packed(np.full(N, field), 4)
            u = call(native, "compress_u", level, 32 * du, *inputs)
            assert u == packed(compress(x + error, du), du)
            for byte in (0x55, 0xAA):
                message = bytes([byte]) * 32
                v = call(native, "compress_v", level, 32 * dv, *inputs, message)
                assert v == packed(compress(x + error + 1665 * unpacked(message, 1), dv), dv)


def test_decompress_of_every_value_of_u_at_every_position(native, level):
    d = LEVELS[level].du
    for first in range(2**d):
        y = (first + 37 * np.arange(N)) % 2**d
        u = call(native, "decompress_u", level, 4 * N, packed(y, d))
        assert np.array_equal(np.frombuffer(u, "<u4"), decompress(y, d))


@pytest.mark.parametrize("noise", [-NOISE, NOISE])
def test_the_message_for_every_value_of_v_at_every_position_and_for_every_x(native, level, noise):
    """v - w lies on either side of where the bit changes, so a v that is off by one shows."""
    d = LEVELS[level].dv
    for first in range(2**d):
        y = (first + 5 * np.arange(N)) % 2**d
        for x in (*(np.full(N, edge) for edge in (832, 833, 2496, 2497)), EVERY_X[first % 14]):
            w = fractions((decompress(y, d) - x) % Q, noise)
            message = call(native, "recover_message", level, 32, packed(y, d), w)
            assert message == packed(compress(x, 1), 1)

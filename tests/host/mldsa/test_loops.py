"""The scheme's arithmetic on Ibex, piece by piece, at the edges that signatures seldom reach."""

import hashlib
import itertools
import random

import numpy as np
import pytest

from kplus.api.calls import LEVELS, checked
from kplus.api.protocol import unpack
from kplus.gen.dilithium.firmware import matrix_factor
from kplus.gen.dilithium.mldsa import TRANSFORM_FACTOR
from kplus.gen.dilithium.ring import DILITHIUM

N, Q = DILITHIUM.n, DILITHIUM.q


def packed(fields, bits):
    return sum(field << bits * i for i, field in enumerate(fields)).to_bytes(32 * bits, "little")


@pytest.mark.parametrize("level", [44, 65])
def test_rounding_over_the_whole_field(probe, level):
    assert probe.call("probe_rounding", f"kplus_mldsa{level}", 0) == 0
    assert probe.call("probe_rounding", f"kplus_mldsa{level}", 1) > 0


@pytest.mark.parametrize("step", [251, pytest.param(1, marks=pytest.mark.full)])
def test_power2round_and_reduction(probe, step):
    assert probe.call("probe_power2round", 0) == probe.call("probe_reduction", step, 0) == 0
    assert probe.call("probe_power2round", 1) > 0
    assert probe.call("probe_reduction", 10**6, 1) > 0


@pytest.mark.parametrize("name", ["norms", "hints"])
@pytest.mark.parametrize("level", LEVELS)
def test_each_check_of_signing_at_its_edges_in_every_position(probe, level, name):
    assert probe.call(f"probe_{name}", f"kplus_mldsa{level}", 0) == 0
    assert probe.call(f"probe_{name}", f"kplus_mldsa{level}", 1) > 0


def test_the_largest_rows_fit_the_inverse_ntt(probe):
    """Seven terms at once, or one at a time with an eighth for c t1."""
    largest, out = np.arange(Q - N, Q), probe.allocate(4 * N)
    a, y = (
        (largest * factor).astype("<u4").tobytes()
        for factor in (matrix_factor(DILITHIUM), TRANSFORM_FACTOR)
    )
    for name, operands, terms in (("dot", (a * 7, y * 7), 7), ("pointwise", (a, y, 8), 8)):
        probe.call(f"probe_{name}", "kplus_mldsa87", out, *operands)
        sums = np.array(unpack(probe.read(out)))
        assert 48 * Q < sums.max() < 64 * Q
        assert (sums % Q == terms * largest**2 % Q).all()


def sampled_secret(probe, level, prefix):
    """What the firmware samples from a stream that starts with `prefix`, and what it should."""
    probe.request("force", len(prefix), data=prefix)
    probe["forced_stream"] = probe["streams"] + 1
    state, out = probe.room_for("kplus_kmac_t"), probe.allocate(128)
    checked(probe, "kplus_kmac_open", state)
    probe.call("probe_secret", f"kplus_mldsa{level}", state, out, bytes(64))
    stream = prefix + hashlib.shake_256(bytes(66)).digest(500)
    nibbles = [nibble for byte in stream for nibble in (byte % 16, byte // 16)]
    # Algorithm 15. A key stores eta - s, which is the nibble, or that modulo 5.
    kept = [x for x in nibbles if x < 9] if level == 65 else [x % 5 for x in nibbles if x < 15]
    expected = packed(kept[:N], 4 if level == 65 else 3)
    return probe.read(out)[: len(expected)], expected


@pytest.mark.parametrize("level", [44, 65])
def test_a_secret_from_every_pattern_of_rejected_nibbles(probe, level):
    rng, limit = random.Random(level), 9 if level == 65 else 15
    words = [
        [rng.randrange(limit, 16) if rejected else rng.randrange(limit) for rejected in pattern]
        for pattern in itertools.product((False, True), repeat=8)
    ]
    runs = [list(itertools.chain(*words[first : first + 32])) for first in range(0, 256, 32)]
    every_value = [(n + n // 16) % 16 for n in range(256)]  # In each place of a word.
    for nibbles in (*runs, every_value, [15] * 600, [0] * 256, [15] + [1] * 271):
        prefix = bytes(
            low + 16 * high for low, high in zip(nibbles[::2], nibbles[1::2], strict=True)
        )
        ours, expected = sampled_secret(probe, level, prefix)
        assert ours == expected


@pytest.mark.parametrize(("level", "bits", "values"), [(44, 6, 44), (65, 4, 16)])
def test_a_hint_in_every_position_of_a_packed_row(probe, level, bits, values):
    for first in (0, 1, values // 2 - 1, values - 1):
        fields = [first] * N
        row = probe.allocate(packed(fields, bits))
        for n in range(N):
            up = (n + n // 16) % 2
            probe.call("probe_apply_hint", f"kplus_mldsa{level}", row, n, up)
            fields[n] = (first + (1 if up else -1)) % values
        assert probe.read(row) == packed(fields, bits)

"""Faults that other implementations of ML-KEM have shipped, each tested as a kind.

Division and branches on secrets are in evidence/test_constant_time.py. Compress and Decompress are
in test_coding.py and otbn/test_mlkem_steps.py, and stale registers in the latter.
"""

import hashlib
import random

import numpy as np
import pytest
from kyber_py import ml_kem

from kplus.api.calls import KEM_LEVELS, FirmwareError, Kem
from kplus.api.fields import packed, unpacked
from kplus.checks import reference_kem as oracle
from kplus.simulators.artefacts import link_with_devices, native_firmware
from kplus.simulators.target import Target

Q = 3329
SEED, RANDOM = bytes(range(64)), bytes(range(64, 96))

pytestmark = [
    pytest.mark.parametrize("backend", ["otbn", "ibex"]),
    pytest.mark.parametrize("level", KEM_LEVELS),
]


@pytest.fixture
def kem(level, backend):
    with Target(native_firmware()) as target:
        yield Kem(target, level, backend)


def parameters(level):
    return getattr(ml_kem, f"ML_KEM_{level}")


def expanded(s, public):
    return s + public + hashlib.sha3_256(public).digest() + SEED[32:]


def unrejected(kem, step):
    """The coefficients whose lowest bit can change, which keeps m, without giving J(z || c)."""
    p = parameters(kem.level)
    public, private = oracle.keygen(kem.level, SEED)
    ciphertext, _ = oracle.encaps(kem.level, public, RANDOM)
    u_bits = 256 * p.k * p.du
    bits = [*range(0, u_bits, p.du), *range(u_bits, 8 * len(ciphertext), p.dv)]
    found = []
    for bit in {*bits[::step], bits[-1]}:
        other = (int.from_bytes(ciphertext, "little") ^ 1 << bit).to_bytes(
            len(ciphertext), "little"
        )
        if kem.decaps(private, other) != hashlib.shake_256(SEED[32:] + other).digest(32):
            found.append(bit)
    return found


def test_a_change_to_any_coefficient_gives_exactly_the_rejection(kem):
    assert unrejected(kem, step=1) == []


@pytest.mark.full
def test_that_sees_a_comparison_that_skips_the_last_words(planted, level, backend):
    plant = planted("mlkem/session.c", "; bit; --bit", "; bit > 1; --bit")
    with Target(link_with_devices("fast", replace=plant)) as target:
        assert unrejected(Kem(target, level, backend), step=7)


def test_the_modulus_check_sees_every_coefficient(kem):
    public, _ = oracle.keygen(kem.level, SEED)
    fields = unpacked(public[:-32], 12)
    for place in range(len(fields)):
        values = fields.copy()
        values[place] = (Q, 4095, Q + 1 + place % 765)[place % 3]
        with pytest.raises(FirmwareError, match="BadKey"):
            kem.encaps(packed(values, 12) + public[-32:], RANDOM)
        assert not any(b"".join(map(kem.target.read, kem.outputs)))


def test_the_hash_check_sees_every_word_of_the_public_key_and_its_hash(kem):
    public, private = oracle.keygen(kem.level, SEED)
    ciphertext, _ = oracle.encaps(kem.level, public, RANDOM)
    for place in range(len(public) - 32, len(private) - 32, 3):
        damaged = bytearray(private)
        damaged[place] ^= 1 << place % 8
        with pytest.raises(FirmwareError, match="BadKey"):
            kem.decaps(bytes(damaged), ciphertext)
        assert not any(kem.target.read(kem.outputs[0]))


@pytest.mark.parametrize("value", [0, 1, Q // 2, Q - 1, Q, 4095])
def test_keys_of_one_value(kem, value):
    """Decapsulation takes any 12 bits, and the standard reduces them."""
    rng, count = random.Random(value), 256 * parameters(kem.level).k
    vector, reduced = (packed(np.full(count, x), 12) for x in (value, value % Q))
    public = packed(np.full(count, min(value, Q - 1)), 12) + rng.randbytes(32)
    ciphertext, secret = oracle.encaps(kem.level, public, RANDOM)
    assert kem.encaps(public, RANDOM) == (ciphertext, secret)
    # With u = 0 the message is v's alone, whatever s is. Any other u shows the product with s.
    for other in (ciphertext, b"\xff" * len(ciphertext), bytes(len(ciphertext))):
        expected = oracle.decaps(kem.level, expanded(reduced, public), other)
        assert kem.decaps(expanded(vector, public), other) == expected


def test_keys_whose_coefficients_are_not_reduced_still_give_the_secret(kem):
    """A wrong product would only be rejected, so this needs a ciphertext that is accepted."""
    public, private = oracle.keygen(kem.level, SEED)
    fields = unpacked(private[: -len(public) - 64], 12)
    s = packed(np.where(fields + Q < 4096, fields + Q, fields), 12)
    ciphertext, secret = oracle.encaps(kem.level, public, RANDOM)
    assert kem.decaps(expanded(s, public), ciphertext) == secret


@pytest.mark.parametrize("rejected", [1, 2, 111, 112, 113, 335, 600, 1201])
def test_sampling_that_takes_many_blocks(ibex, level, backend, rejected, monkeypatch):
    """Candidates of q and more come first, up to eleven blocks of them, and then one of q - 1."""
    candidates = [*random.Random(rejected).choices((Q, Q + 1, 4095), k=rejected), Q - 1]
    prefix = packed(np.array(candidates + [7] * (len(candidates) % 2)), 12)
    p, kem = parameters(level), Kem(ibex, level, backend)
    public, _ = oracle.keygen(level, SEED)
    usual = p._xof

    def forced(rho, i, j):
        return prefix * (i + j == b"\0\0") + usual(rho, i, j)

    monkeypatch.setattr(p, "_xof", forced)
    # Before A[0][0] come H, G, and the PRF's outputs: all for OTBN, and y's for Ibex.
    ibex["forced_stream"] = 3 + (2 * p.k + 1 if backend == "otbn" else p.k)
    ibex.request("force", len(prefix), data=prefix)
    assert kem.encaps(public, RANDOM) == oracle.encaps(level, public, RANDOM)

"""Faults that other implementations have shipped, each tested as a kind.

The other kinds are in evidence/test_constant_time.py (division), driver/test_otbn.py (the reset
wipe) and toolchain/test_adapter.py (half-written words, stale registers, a growing li).
"""

import hashlib
import itertools

import numpy as np
import pytest
from dilithium_py import ml_dsa

from kplus.api.calls import (
    LEVELS,
    FirmwareError,
    Message,
    Scheme,
    checked,
    size,
)
from kplus.api.messages import prehashed
from kplus.api.protocol import unpack
from kplus.checks.kernels.ntt import interpolate
from kplus.gen.dilithium.firmware import matrix_factor
from kplus.gen.dilithium.ring import DILITHIUM
from kplus.simulators.artefacts import link_with_devices, native_firmware
from kplus.simulators.target import Target

N, Q = DILITHIUM.n, DILITHIUM.q
MATRIX_FACTOR = matrix_factor(DILITHIUM)
SEED, RHO = bytes(range(32)), b"r" * 32


def oracle(level):
    return getattr(ml_dsa, f"ML_DSA_{level}")


def bit_pack(fields, bits):
    return np.packbits(
        np.ravel(fields)[:, None] >> np.arange(bits) & 1, bitorder="little"
    ).tobytes()


def uniform(stream):
    candidates = (
        int.from_bytes(stream[i : i + 3], "little") % 2**23 for i in range(0, len(stream), 3)
    )
    return list(itertools.islice((x for x in candidates if x < Q), N))


class Forger:
    """With t1 = 0, any z and any hints have a signature: only the encoding and the norm count."""

    def __init__(self, level):
        self.p = p = oracle(level)
        self.public = RHO.ljust(size(level, "PUBLIC_KEY"), b"\0")
        self.message = Message.of_mu(bytes(64))
        streams = [
            [hashlib.shake_128(RHO + bytes([j, i])).digest(1200) for j in range(p.l)]
            for i in range(p.k)
        ]
        self.matrix = np.array(
            [[interpolate(DILITHIUM, uniform(stream)) for stream in row] for row in streams]
        )

    def sign(self, j=0, n=0, value=1, hints=(), encoding=None):
        """For z = value X^n in polynomial j, and hints at these places of the first row."""
        p, values = self.p, (Q - 1) // (2 * self.p.gamma_2)
        column = self.matrix[:, j]
        w = np.hstack([-column[:, N - n :], column[:, : N - n]]) * value % Q
        high = (w + p.gamma_2 - 1) // (2 * p.gamma_2)
        for at in set(hints):
            high[0, at] += (
                1 if w[0, at] > high[0, at] * 2 * p.gamma_2 + (high[0, at] == values) else -1
            )
        w1 = bit_pack(high % values, (values - 1).bit_length())
        z = np.full((p.l, N), p.gamma_1)
        z[j, n] -= value
        encoding = encoding or bytes(hints).ljust(p.omega, b"\0") + bytes([len(hints)] * p.k)
        return (
            hashlib.shake_256(bytes(64) + w1).digest(p.c_tilde_bytes)
            + bit_pack(z, p.gamma_1.bit_length())
            + encoding
        )


@pytest.mark.parametrize("backend", ["otbn", "ibex"])
@pytest.mark.parametrize("level", LEVELS)
def test_hint_encodings(native, level, backend):
    forger, scheme = Forger(level), Scheme(native, level, backend)
    omega, k = forger.p.omega, forger.p.k

    def accepted(hints, counts=None, padding=b"\0"):
        encoding = bytes(hints[:omega]).ljust(omega, padding) + bytes(counts or [len(hints)] * k)
        return scheme.verify(
            forger.public, forger.message, forger.sign(hints=hints, encoding=encoding)
        )

    assert all(accepted(list(range(count))) for count in (0, 1, omega - 1, omega))
    assert accepted([3, 255])
    assert not accepted(list(range(omega + 1)))
    assert not accepted([3, 3])
    assert not accepted([9, 3])
    assert not accepted([3], padding=b"\x01")
    assert not accepted([3, 9], counts=[2, 1, *[2] * (k - 2)])
    assert not accepted([3], counts=[*[1] * (k - 1), 255])


@pytest.mark.parametrize("step", [37, pytest.param(1, marks=pytest.mark.full)])
@pytest.mark.parametrize("level", LEVELS)
def test_the_norm_of_z_in_every_position(level, step):
    forger = Forger(level)
    bound = forger.p.gamma_1 - forger.p.beta
    with Target(native_firmware()) as target:
        scheme = Scheme(target, level, "ibex")
        for position in [*range(0, forger.p.l * N, step), forger.p.l * N - 1]:
            for value in (bound, -bound, bound - 1, 1 - bound):
                signature = forger.sign(*divmod(position, N), value)
                assert scheme.verify(forger.public, forger.message, signature) == (
                    abs(value) < bound
                )


def test_contexts_of_255_and_256_bytes_at_every_entry_point(native):
    scheme = Scheme(native, 44)
    public, private = scheme.keygen(SEED)
    for form in (
        lambda context: Message(b"m", context),
        lambda context: prehashed([b"m"], context, "SHA2-512"),
    ):
        signature = scheme.sign(private, form(b"c" * 255))
        assert scheme.verify(public, form(b"c" * 255), signature)
        for key in (SEED, private):
            with pytest.raises(FirmwareError, match="BadArgument"):
                scheme.sign(key, form(b"c" * 256))
        with pytest.raises(FirmwareError, match="BadArgument"):
            scheme.verify(public, form(b"c" * 256), signature)
    assert scheme.stream(public, b"c" * 255, []) == hashlib.shake_256(
        private[64:128] + b"\0\xff" + b"c" * 255
    ).digest(64)
    with pytest.raises(FirmwareError, match="BadArgument"):
        scheme.stream(public, b"c" * 256, [])
    assert scheme.verify(public, Message(b""), scheme.sign(private, Message(b"")))


def kmac_state(target):
    state = target.room_for("kplus_mldsa_stream_t")
    checked(target, "kplus_kmac_open", state)
    return state


@pytest.mark.parametrize("rejected", [0, 1, 7, 8, 15, 16, 23, 24, 25, 39, 40, 55, 56, 300])
def test_the_sampler_after_refills(native, rejected):
    prefix = b"\x01\x00\x00" + Q.to_bytes(3, "little") * rejected
    native.request("force", len(prefix), data=prefix)
    native["forced_stream"] = 1
    out = native.allocate(4 * N)
    native.call("kplus_sample_uniform", "kplus_mldsa44", kmac_state(native), out, RHO, 0x0102)
    assert [x / MATRIX_FACTOR for x in unpack(native.read(out))] == uniform(
        prefix + hashlib.shake_128(RHO + b"\2\1").digest(1200)
    )


@pytest.mark.parametrize(
    ("mode", "rate", "shake"), [(0, 42, hashlib.shake_128), (1, 34, hashlib.shake_256)]
)
def test_split_squeezes_equal_one_long_one(native, mode, rate, shake):
    for counts in itertools.product((0, 1, rate - 1, rate, rate + 1), repeat=3):
        state, outputs = kmac_state(native), [native.allocate(4 * count) for count in counts]
        native.call("kplus_kmac_seed", state, mode, RHO, 32, 7)
        for name, out in zip(("squeeze", "squeeze", "finish"), outputs, strict=True):
            native.call(f"kplus_kmac_{name}", state, out, out.size // 4)
        assert b"".join(map(native.read, outputs)) == shake(RHO + b"\7\0").digest(4 * sum(counts))


def test_endless_rejection_ends_in_an_error():
    with Target(native_firmware()) as target:
        scheme = Scheme(target, 87, "ibex")
        _, private = scheme.keygen(SEED)
        target.request("force", 1, data=b"\0")  # Every mask is then gamma1, which is too large.
        with pytest.raises(FirmwareError, match="TooManyAttempts"):
            scheme.sign(private, Message(b""), b"hedged".ljust(32))
        assert not any(target.read(scheme.outputs[0]))


def test_signing_with_about_omega_hints(planted):
    """A build that allows one hint more finds the message with an attempt of omega + 1."""
    lenient = link_with_devices(
        "fast", replace=planted("mldsa/sign.c", "ones <= level->omega", "ones <= level->omega + 1u")
    )
    _, private = oracle(44).key_derive(SEED)
    found = {}
    with Target(native_firmware()) as target, Target(lenient) as other:
        for i in range(3000):
            message = Message(i.to_bytes(2))
            ours, theirs = (
                Scheme(each, 44, "ibex").sign(SEED, message) for each in (target, other)
            )
            found.setdefault(theirs[-1], (message.data, ours))
            if {79, 80, 81} <= set(found):
                break
    for count in (79, 80, 81):
        assert found[count][1] == oracle(44).sign(private, found[count][0], deterministic=True)

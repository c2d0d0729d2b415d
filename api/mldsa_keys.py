"""ML-DSA's keys on this machine: their sizes, their derivation, and their checks."""

import functools
import hashlib
from typing import Any

import numpy as np
from cryptography.hazmat.primitives.asymmetric import mldsa

from kplus.api.fields import Array, packed, unpacked
from kplus.gen.dilithium.mldsa import ETA, SECRET_BITS, T0_BITS, T1_BITS
from kplus.gen.dilithium.ntt import Ntt
from kplus.gen.dilithium.ring import DILITHIUM
from kplus.gen.errors import KplusError

SEED_BYTES = 32
TR = slice(64, 128)  # An expanded key starts with rho, K and tr, the hash of its public key.
_N, _Q = DILITHIUM.n, DILITHIUM.q
# A sampler's share of SHAKE's output, of which it needs about 770 or 230 bytes.
_SAMPLED_BYTES = 1536


def private_key_type(level: int) -> Any:
    return getattr(mldsa, f"MLDSA{level}PrivateKey")


def public_key_type(level: int) -> Any:
    return getattr(mldsa, f"MLDSA{level}PublicKey")


def public_from_seed(level: int, seed: bytes) -> bytes:
    return bytes(private_key_type(level).from_seed_bytes(seed).public_key().public_bytes_raw())


def _dimensions(level: int) -> tuple[int, int]:
    """k and l, which are the digits of the level's name."""
    return divmod(level, 10)


def public_bytes(level: int) -> int:
    k, _ = _dimensions(level)
    return SEED_BYTES + k * _N * T1_BITS // 8


def _secret_bytes(level: int) -> int:
    """Of s1 and s2, packed."""
    return sum(_dimensions(level)) * _N * SECRET_BITS[ETA[level]] // 8


def expanded_bytes(level: int) -> int:
    k, _ = _dimensions(level)
    return TR.stop + _secret_bytes(level) + k * _N * T0_BITS // 8


@functools.cache
def _transforms() -> tuple[Array, Array]:
    """FIPS 204's NTT and its inverse, as matrices that multiply a row from the right."""
    points = [sign * zeta for zeta in Ntt(DILITHIUM).zetas[_N // 2 :] for sign in (1, -1)]
    powers = np.array([[pow(point, j, _Q) for point in points] for j in range(_N + 1)])
    # Since point^n = -1, the inverse of point^j is -point^(n - j).
    return powers[:_N], powers[:0:-1].T * -pow(_N, -1, _Q) % _Q


def _matrix_entry(rho: bytes, row: int, column: int) -> Array:
    """Algorithm 30."""
    stream = hashlib.shake_128(rho + bytes([column, row])).digest(_SAMPLED_BYTES)
    candidates = unpacked(stream, 24) % 2**23
    return candidates[candidates < _Q][:_N]


def _secret(rho_prime: bytes, number: int, eta: int) -> Array:
    """Algorithm 31. A half-byte is kept if it lies in a whole run of 2 eta + 1 values."""
    stream = hashlib.shake_256(rho_prime + number.to_bytes(2, "little")).digest(_SAMPLED_BYTES)
    candidates, values = unpacked(stream, 4), 2 * eta + 1
    return eta - candidates[candidates < 16 - 16 % values][:_N] % values


def _key_pair(level: int, rho: bytes, signing_seed: bytes, s: Array) -> tuple[bytes, bytes]:
    """The rest of Algorithm 6: the public and the expanded key. `s` is s1, and then s2."""
    (k, l), eta = _dimensions(level), ETA[level]
    forward, inverse = _transforms()
    matrix = np.array([[_matrix_entry(rho, i, j) for j in range(l)] for i in range(k)])
    # No sum has more than 256 terms below q^2, so each fits 63 bits.
    t = ((matrix * (s[:l] @ forward % _Q)).sum(axis=1) % _Q @ inverse + s[l:]) % _Q
    half = 2 ** (T0_BITS - 1)
    t1 = (t + half - 1) >> T0_BITS
    public = rho + packed(t1, T1_BITS)
    tr = hashlib.shake_256(public).digest(TR.stop - TR.start)
    rest = packed(eta - s, SECRET_BITS[eta]) + packed(half - t + (t1 << T0_BITS), T0_BITS)
    return public, rho + signing_seed + tr + rest


def expansion(level: int, seed: bytes) -> bytes:
    k, l = _dimensions(level)
    seeds = hashlib.shake_256(seed + bytes([k, l])).digest(128)
    rho, rho_prime, signing_seed = seeds[:32], seeds[32:96], seeds[96:]
    s = np.array([_secret(rho_prime, number, ETA[level]) for number in range(l + k)])
    return _key_pair(level, rho, signing_seed, s)[1]


def public_from_expanded(level: int, expanded: bytes) -> bytes:
    eta = ETA[level]
    fields = unpacked(expanded[TR.stop :][: _secret_bytes(level)], SECRET_BITS[eta])
    if fields.max() > 2 * eta:
        raise KplusError("the expanded key is inconsistent: s1 or s2 is out of range")
    public, derived = _key_pair(level, expanded[:32], expanded[32:64], eta - fields.reshape(-1, _N))
    if derived != expanded:
        raise KplusError("the expanded key is inconsistent: its secrets do not give its t0 and tr")
    return public

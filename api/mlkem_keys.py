"""ML-KEM's keys on this machine: their sizes, their derivation, and their checks."""

import hashlib

import numpy as np

from kplus.api.fields import Array, packed, unpacked
from kplus.api.fips203 import N, Q, byte_decode, dot, inverse_ntt, ntt, sample_binomial
from kplus.gen.errors import KplusError
from kplus.gen.mlkem.levels import KEY_BITS, LEVELS

SEED_BYTES = 64
_HASH_BYTES = 32  # Also of rho, and of z.
_SAMPLED_BYTES = 1536  # An entry's share of SHAKE's output, of which it needs about 470 bytes.


def _vector_bytes(level: int) -> int:
    return LEVELS[level].k * N * KEY_BITS // 8


def public_bytes(level: int) -> int:
    return _vector_bytes(level) + _HASH_BYTES


def expanded_bytes(level: int) -> int:
    return _vector_bytes(level) + public_bytes(level) + 2 * _HASH_BYTES


def ciphertext_bytes(level: int) -> int:
    parameters = LEVELS[level]
    return (parameters.k * parameters.du + parameters.dv) * N // 8


def _matrix_entry(rho: bytes, row: int, column: int) -> Array:
    """Algorithm 7."""
    stream = hashlib.shake_128(rho + bytes([column, row])).digest(_SAMPLED_BYTES)
    candidates = unpacked(stream, KEY_BITS)
    return candidates[candidates < Q][:N]


def _times_matrix(rho: bytes, s: Array) -> Array:
    places = range(len(s))
    return np.array([dot(np.array([_matrix_entry(rho, i, j) for j in places]), s) for i in places])


def public_part(level: int, expanded: bytes) -> bytes:
    return expanded[_vector_bytes(level) :][: public_bytes(level)]


def expansion(level: int, seed: bytes) -> bytes:
    """Algorithm 16."""
    k, eta = LEVELS[level].k, LEVELS[level].eta
    seeds = hashlib.sha3_512(seed[:_HASH_BYTES] + bytes([k])).digest()
    rho, sigma = seeds[:_HASH_BYTES], seeds[_HASH_BYTES:]
    streams = (hashlib.shake_256(sigma + bytes([n])).digest(64 * eta) for n in range(2 * k))
    noise = ntt(sample_binomial(byte_decode(b"".join(streams), 2 * eta), eta))
    s, e = noise[:k], noise[k:]
    public = packed((_times_matrix(rho, s) + e) % Q, KEY_BITS) + rho
    return packed(s, KEY_BITS) + public + hashlib.sha3_256(public).digest() + seed[_HASH_BYTES:]


def public_from_seed(level: int, seed: bytes) -> bytes:
    return public_part(level, expansion(level, seed))


def is_reduced(public: bytes) -> bool:
    """The modulus check of FIPS 203, section 7.2."""
    return bool(unpacked(public[:-_HASH_BYTES], KEY_BITS).max() < Q)


def public_from_expanded(level: int, expanded: bytes) -> bytes:
    """A damaged s would pass the standard's checks, and give wrong secrets without an error."""
    public, eta = public_part(level, expanded), LEVELS[level].eta
    if hashlib.sha3_256(public).digest() != expanded[-2 * _HASH_BYTES : -_HASH_BYTES]:
        raise KplusError("the expanded key is inconsistent: its hash is not its public key's")
    s, t = np.split(byte_decode(expanded[: 2 * _vector_bytes(level)], KEY_BITS), 2)
    if max(s.max(), t.max()) >= Q:
        raise KplusError("the expanded key is inconsistent: a coefficient is not below q")
    noise = inverse_ntt(np.concatenate([s, t - _times_matrix(public[-_HASH_BYTES:], s)]))
    if ((noise + eta) % Q).max() > 2 * eta:
        raise KplusError("the expanded key is inconsistent: its secret does not fit its public key")
    return public

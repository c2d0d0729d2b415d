"""FIPS 203's auxiliary functions, each as the standard defines it: for oracles, and for keys."""

import functools

import numpy as np

from kplus.api.fields import Array, unpacked

N, Q = 256, 3329
_ZETA = 17


def byte_decode(data: bytes, d: int) -> Array:
    """Algorithm 6 without its reduction: a row for each polynomial."""
    return unpacked(data, d).reshape(-1, N)


def compress(x: Array, d: int) -> Array:
    """Equation 4.7."""
    return np.asarray(((x % Q << d + 1) + Q) // (2 * Q) % (1 << d))


def decompress(y: Array, d: int) -> Array:
    """Equation 4.8."""
    return (2 * Q * y + (1 << d)) >> d + 1


def sample_binomial(fields: Array, eta: int) -> Array:
    """Algorithm 8, from the PRF's output in fields of 2 eta bits."""
    return np.asarray((fields[..., None] >> np.arange(2 * eta) & 1) @ np.repeat([1, -1], eta))


@functools.cache
def _gammas() -> Array:
    """The transform's pair i is a residue modulo X^2 - gamma_i (equation 4.12)."""
    return np.array([pow(_ZETA, 2 * int(f"{i:07b}"[::-1], 2) + 1, Q) for i in range(N // 2)])


@functools.cache
def _powers(sign: int) -> Array:
    return np.array([[pow(int(g), sign * j, Q) for j in range(N // 2)] for g in _gammas()])


def _in_pairs(f: Array) -> Array:
    return f.reshape(*f.shape[:-1], N // 2, 2)


def ntt(f: Array) -> Array:
    return (_powers(1) @ _in_pairs(f) % Q).reshape(f.shape)


def inverse_ntt(f: Array) -> Array:
    return (_powers(-1).T @ _in_pairs(f) * pow(N // 2, -1, Q) % Q).reshape(f.shape)


def dot(row: Array, vector: Array) -> Array:
    """The sum of the products of transformed polynomials (Algorithms 11 and 12)."""
    a0, a1, b0, b1 = (x[..., i::2] for x in (row, vector) for i in (0, 1))
    pairs = (a0 * b0 + a1 * b1 * _gammas(), a0 * b1 + a1 * b0)
    return np.asarray(np.stack(pairs, axis=-1).sum(axis=0).reshape(N) % Q)

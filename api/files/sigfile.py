"""The files of a signature and of mu. A signature is recognised without its key or message."""

import itertools
from pathlib import Path
from typing import NamedTuple

from kplus.api.calls import constant
from kplus.api.files.keyblocks import raw_or_hexadecimal
from kplus.api.files.output import Kind
from kplus.gen.dilithium.ring import DILITHIUM
from kplus.gen.errors import KplusError
from kplus.toolchain.inputs import read_whole


class _Encoding(NamedTuple):
    """A signature is the commitment hash, the l polynomials of z, and the hints (FIPS 204)."""

    hash_bytes: int
    k: int
    l: int
    gamma1: int
    beta: int
    omega: int


_ENCODINGS = (
    _Encoding(hash_bytes=32, k=4, l=4, gamma1=2**17, beta=78, omega=80),
    _Encoding(hash_bytes=48, k=6, l=5, gamma1=2**19, beta=196, omega=55),
    _Encoding(hash_bytes=64, k=8, l=7, gamma1=2**19, beta=120, omega=75),
)


def read_signature(path: Path) -> bytes:
    """Only raw bytes, so that a valid signature has one form."""
    return read_whole(path)


def read_mu(path: Path) -> bytes:
    """Raw bytes, or hexadecimal."""
    length = constant("KPLUS_MLDSA_MU_BYTES")
    mu = raw_or_hexadecimal(read_whole(path), length)
    if len(mu) != length:
        raise KplusError(f"{path}: holds {len(mu):,} bytes, and mu has {length}")
    return mu


def _hints_are_valid(positions: bytes, ends: bytes) -> bool:
    """Algorithm 21. It also allows no hint at all, which is far likelier to be padding."""
    rows = list(itertools.pairwise([0, *ends]))
    return (
        0 < ends[-1] <= len(positions)
        and all(start <= end for start, end in rows)
        and all(a < b for start, end in rows for a, b in itertools.pairwise(positions[start:end]))
        and not any(positions[ends[-1] :])
    )


def _fits(data: bytes, encoding: _Encoding) -> bool:
    hash_bytes, k, l, gamma1, beta, omega = encoding
    z_bits, z_count = gamma1.bit_length(), l * DILITHIUM.n
    hints_start = hash_bytes + z_count * z_bits // 8
    if len(data) != hints_start + omega + k:
        return False
    packed = int.from_bytes(data[hash_bytes:hints_start], "little")
    z = (gamma1 - (packed >> z_bits * i) % 2**z_bits for i in range(z_count))
    return max(map(abs, z)) < gamma1 - beta and _hints_are_valid(data[hints_start:-k], data[-k:])


def _holds_signature(path: Path) -> bool:
    data = read_whole(path)
    return any(_fits(data, encoding) for encoding in _ENCODINGS)


SIGNATURE = Kind(
    _holds_signature, "exists and is not an ML-DSA signature, so it is never overwritten"
)

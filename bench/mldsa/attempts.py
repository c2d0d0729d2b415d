"""How many attempts a signature took, found from FIPS 204 alone.

Each attempt has its own mask y, which follows from the key, the message and the randomness. The
signature holds z = y + c s1, so it is within beta of the accepted attempt's mask, and far from
every other. Nothing here depends on how an implementation is written or compiled.
"""

import hashlib
from typing import NamedTuple

from kplus.gen.errors import KplusError

EXPECTED_ATTEMPTS = {44: 4.25, 65: 5.1, 87: 3.85}  # FIPS 204, Table 1.
_MOST_ATTEMPTS = 814  # FIPS 204, Appendix C.
_COEFFICIENTS = 256


class _Level(NamedTuple):
    l: int  # The polynomials in a mask.
    mask_bits: int  # Of a packed coefficient of y or z.
    beta: int
    z_offset: int  # In the signature, after the commitment hash.


_LEVELS = {44: _Level(4, 18, 78, 32), 65: _Level(5, 20, 196, 48), 87: _Level(7, 20, 120, 64)}


def _unpack(packed: bytes, bits: int) -> list[int]:
    number = int.from_bytes(packed, "little")
    return [(number >> bits * i) % 2**bits for i in range(_COEFFICIENTS)]


def count_attempts(level: int, key: bytes, message: bytes, random: bytes, signature: bytes) -> int:
    """For an expanded private key, and a message with an empty context."""
    l, bits, beta, z_offset = _LEVELS[level]
    poly_bytes = _COEFFICIENTS * bits // 8
    signing_seed, tr = key[32:64], key[64:128]
    # Algorithm 7, lines 6 and 7. The two zero bytes are the prefix of Algorithm 2.
    mu = hashlib.shake_256(tr + bytes(2) + message).digest(64)
    mask_seed = hashlib.shake_256(signing_seed + random + mu).digest(64)
    # y and z are packed alike, and their first polynomials are enough.
    z = _unpack(signature[z_offset : z_offset + poly_bytes], bits)
    for rejected in range(_MOST_ATTEMPTS):
        counter = (rejected * l).to_bytes(2, "little")
        y = _unpack(hashlib.shake_256(mask_seed + counter).digest(poly_bytes), bits)
        if all(abs(a - b) <= beta for a, b in zip(y, z, strict=True)):
            return rejected + 1
    raise KplusError("the signature is not from this key, message and randomness")

"""Bit fields, the first least significant, as FIPS 203 and FIPS 204 pack their polynomials."""

import numpy as np

Array = np.typing.NDArray[np.int64]


def unpacked(data: bytes, bits: int) -> Array:
    digits = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")
    return np.asarray(digits.reshape(-1, bits) @ (1 << np.arange(bits)))


def packed(values: Array, bits: int) -> bytes:
    digits = values[..., None] >> np.arange(bits) & 1
    return np.packbits(digits, bitorder="little").tobytes()

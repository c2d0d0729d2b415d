"""FIPS 204's auxiliary functions, each written as the standard defines it, for oracles."""

from collections.abc import Sequence

from kplus.gen.ring import Poly, Ring

Draws = list[tuple[int, int]]  # SampleInBall's accepted positions j in order, with their sign bits.


def bit_pack(fields: Sequence[int], bits: int) -> bytes:
    """SimpleBitPack (Algorithm 16)."""
    packed = sum(field << bits * i for i, field in enumerate(fields))
    return packed.to_bytes(len(fields) * bits // 8, "little")


def place_in_ball(ring: Ring, draws: Draws) -> Poly:
    """SampleInBall (Algorithm 29), after its rejections."""
    c = [0] * ring.n
    for i, (j, sign) in enumerate(draws, ring.n - len(draws)):
        c[i] = c[j]
        c[j] = -1 if sign else 1
    return c


def _centred(value: int, modulus: int) -> int:
    """The standard's mod+-, in (-modulus/2, modulus/2]."""
    residue = value % modulus
    return residue - modulus if residue > modulus // 2 else residue


def power2round(t: int, bits: int) -> tuple[int, int]:
    """(t1, t0), for t in [0, q) (Algorithm 35)."""
    low = _centred(t, 2**bits)
    return (t - low) >> bits, low


def decompose(ring: Ring, w: int, gamma2: int) -> tuple[int, int]:
    """(r1, r0), for w in [0, q) (Algorithm 36)."""
    low = _centred(w, 2 * gamma2)
    return (0, low - 1) if w - low == ring.q - 1 else ((w - low) // (2 * gamma2), low)

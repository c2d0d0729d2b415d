"""The constants of the firmware's C: kplus/constants.h."""

from fractions import Fraction

import sympy

from kplus.gen import polymul
from kplus.gen.dilithium import challenge, fraction, ntt
from kplus.gen.interval import Interval
from kplus.gen.ring import N, Q

MATRIX_FACTOR = (2**32 // Q - 1) | 1  # The largest odd one that keeps a residue in 32 bits.
_HIGH_UNIT = Fraction(2**32, MATRIX_FACTOR * Q)  # A product's high word, as a quotient by q.


def centred(value: int, modulus: int = Q) -> int:
    return (value + modulus // 2) % modulus - modulus // 2


def barrett_zetas() -> list[tuple[int, int]]:
    return [(zeta, round(Fraction(zeta << 32, Q))) for zeta in map(centred, ntt.ZETAS)]


def _sum_residue(terms: int) -> Interval:
    """What host/mldsa/field.h's reduce_sum leaves of `terms` products, in units of q."""
    return Interval(0, terms * _HIGH_UNIT + Fraction(terms * Q, 2**32) + 1)


def constants() -> dict[str, int | list[tuple[int, int]]]:
    allowed = Interval(0, Fraction(ntt.INPUT_BOUND - 1, Q))
    longest = polymul.MATVEC_COLUMNS
    (_sum_residue(longest) | _sum_residue(1) * longest).within(allowed, "a row of A y, over q")
    return {
        "N": N,
        "Q": Q,
        "Q_BITS": fraction.Q_BITS,
        "Q_INVERSE": centred(int(sympy.mod_inverse(Q, 2**32)), 2**32),
        "MATRIX_FACTOR": MATRIX_FACTOR,
        "MATRIX_FACTOR_INVERSE": int(sympy.mod_inverse(MATRIX_FACTOR, 2**32)),
        "QUOTIENT_CORRECTION": int((_HIGH_UNIT - 1) * 2**32),
        "SCALE": centred(2**32 // N),  # Montgomery's factor, over the inverse NTT's.
        "MAC_TERMS": ntt.MAC_TERMS,
        "MATVEC_ROWS": polymul.MATVEC_ROWS,
        "MATVEC_COLUMNS": polymul.MATVEC_COLUMNS,
        "MATVEC_BLOCK_WORDS": polymul.matvec().block_bytes // 4,
        "VECTOR_BOUND": polymul.VECTOR_BOUND,
        "CHALLENGE_WEIGHT": challenge.WEIGHT,
        "SMALL_BOUND": challenge.SMALL_BOUND,
        "PAIRED_BOUND": challenge.PAIRED_BOUND,
        "T1_BOUND": 2**challenge.T1_BITS,
        "NARROW_OFFSET": challenge.OFFSET,
        "PAIRED_OFFSET": challenge.PAIRED_OFFSET,
        "WIDE_OFFSET": challenge.WIDE_OFFSET,
        "BARRETT_ZETAS": barrett_zetas(),
    }

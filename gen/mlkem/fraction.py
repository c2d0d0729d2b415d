"""Fractions modulo 3329: x is held as about 2^32 x/q, so that a word's wrap-around reduces it.

A fraction's noise is how far it lies from that real number. OTBN has eight in a word, and
otbn/mlkem/fraction.inc has its code. Ibex has one in a register, in host/mlkem/ibex_field.h.
"""

from fractions import Fraction

from kplus.gen.interval import Interval, around
from kplus.gen.mlkem.levels import MLKEM

Q = MLKEM.q
STEP = Fraction(2**32, Q)  # Between the fractions of x and x + 1.
LAYERS = 7  # Of the NTT, which stops at pairs of coefficients.
_ROOT = 17

# OTBN adds 2^BIAS_BIT to a fraction before it turns it into an integer. It is 0.41 of a step.
BIAS_BIT = 19


def fraction(value: int, bits: int = 32) -> int:
    """The nearest integer to 2^bits (value mod q)/q."""
    return round(Fraction(value % Q << bits, Q))


def fraction_noise(value: int) -> Interval:
    """Of an integer in [0, q) times the fraction of `value`."""
    return Interval(0, Q - 1) * (fraction(value) - value % Q * STEP)


def rounded_noise(multiplicands: int = Q - 1) -> Interval:
    """Of integers that add up to `multiplicands`, each times any rounded fraction."""
    return around(Fraction(multiplicands, 2))


def zetas() -> list[int]:
    """The twiddles of FIPS 203, Algorithm 9, in its order."""
    return [pow(_ROOT, int(f"{i:0{LAYERS}b}"[::-1], 2), Q) for i in range(2**LAYERS)]


def seed(value: int, bits: int) -> int:
    """The s in [0, q) for which s/q mod 2^bits is the fraction of `value`, too large by s/q."""
    return (-value << bits) % Q


def tolerance(bias: int, dropped_bits: int = 0) -> Interval:
    """The noise with which (f + bias) q/2^32 rounds down to x, if f's lowest bits are dropped."""
    return Interval(2**dropped_bits - 1, STEP - 1) - bias

"""The constants of the firmware's C: kplus/constants.h."""

from fractions import Fraction

from kplus.gen.dilithium import challenge, products
from kplus.gen.dilithium.mldsa import ROW_HEADROOM_BITS, TRANSFORM_FACTOR
from kplus.gen.dilithium.ntt import MAC_TERMS, Ntt
from kplus.gen.interval import Interval, unsigned
from kplus.gen.ring import Ring, centred
from kplus.gen.shape import Shape


def matrix_factor(ring: Ring) -> int:
    """What A is scaled by. Times the transform's factor and q, it is just below 2^33."""
    return 2**33 // ring.q // TRANSFORM_FACTOR


def sum_residue(ring: Ring, terms: int) -> Interval:
    """What host/mldsa/field.h's reduce_sum leaves of `terms` products, in units of q."""
    factors = matrix_factor(ring) * TRANSFORM_FACTOR
    shortfall = 1 - Fraction(factors * ring.q, 2**33)  # Of the quotient, as a share of it.
    # Each high word drops less than half a unit of the quotient, and so does the halving.
    return Interval(
        0, Fraction(terms * (ring.q - 1) ** 2, ring.q) * shortfall + Fraction(terms + 1, 2)
    )


def barrett_zetas(ring: Ring) -> list[tuple[int, int]]:
    """Each centred zeta, with its quotient by q as a 32-bit fraction."""
    zetas = (centred(zeta, ring.q) for zeta in Ntt(ring).zetas)
    return [(zeta, round(Fraction(zeta << 32, ring.q))) for zeta in zetas]


def constants(ring: Ring, matvec: Shape) -> dict[str, int | list[tuple[int, int]]]:
    """`matvec` is the shape of the image that kplus_matvec drives."""
    q, factor = ring.q, matrix_factor(ring)
    longest, term = products.MATVEC_COLUMNS, sum_residue(ring, 1)
    # A row is summed whole or a term at a time. Verification may add one term, for c t1.
    row = (sum_residue(ring, longest) | term * longest) + term
    row.within(Interval(0, 2**ROW_HEADROOM_BITS - Fraction(1, q)), "a row of A y, over q")
    Interval(0, factor * (q - 1)).within(unsigned(32), "a scaled entry of A")
    return {
        "N": ring.n,
        "Q": q,
        "Q_BITS": q.bit_length(),
        "Q_INVERSE": centred(pow(q, -1, 2**32), 2**32),
        "MATRIX_FACTOR": factor,
        "TRANSFORM_FACTOR": TRANSFORM_FACTOR,
        "FACTORS_INVERSE": pow(factor * TRANSFORM_FACTOR, -1, 2**32),
        "SCALE": centred(2**32 // ring.n, q),  # Montgomery's factor, over the inverse NTT's.
        "MAC_TERMS": MAC_TERMS,
        "MATVEC_ROWS": products.MATVEC_ROWS,
        "MATVEC_COLUMNS": products.MATVEC_COLUMNS,
        "MATVEC_BLOCK_WORDS": matvec.block_bytes // 4,
        "VECTOR_BOUND": products.VECTOR_BOUND,
        "CHALLENGE_WEIGHT": challenge.WEIGHT,
        "SMALL_BOUND": challenge.SMALL_BOUND,
        "PAIRED_BOUND": challenge.PAIRED_BOUND,
        "T1_BOUND": 2**challenge.T1_BITS,
        "NARROW_OFFSET": challenge.OFFSET,
        "PAIRED_OFFSET": challenge.PAIRED_OFFSET,
        "WIDE_OFFSET": challenge.WIDE_OFFSET,
        "BARRETT_ZETAS": barrett_zetas(ring),
    }

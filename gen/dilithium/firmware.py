"""The constants of the firmware's C: kplus/constants.h."""

from fractions import Fraction

from kplus.gen.dilithium import challenge, products
from kplus.gen.dilithium.ntt import MAC_TERMS, Ntt
from kplus.gen.interval import Interval
from kplus.gen.ring import Ring, centred
from kplus.gen.shape import Shape


def matrix_factor(ring: Ring) -> int:
    """The largest odd factor that keeps a residue within 32 bits."""
    return (2**32 // ring.q - 1) | 1


def barrett_zetas(ring: Ring) -> list[tuple[int, int]]:
    """Each centred zeta, with its quotient by q as a 32-bit fraction."""
    zetas = (centred(zeta, ring.q) for zeta in Ntt(ring).zetas)
    return [(zeta, round(Fraction(zeta << 32, ring.q))) for zeta in zetas]


def constants(ring: Ring, matvec: Shape) -> dict[str, int | list[tuple[int, int]]]:
    """`matvec` is the shape of the image that kplus_matvec drives."""
    q, factor = ring.q, matrix_factor(ring)
    high_unit = Fraction(2**32, factor * q)  # A product's high word, as a quotient by q.

    def sum_residue(terms: int) -> Interval:
        """What host/mldsa/field.h's reduce_sum leaves of `terms` products, in units of q."""
        return Interval(0, terms * high_unit + Fraction(terms * q, 2**32) + 1)

    longest, allowed = products.MATVEC_COLUMNS, Interval(0, Fraction(Ntt(ring).input_bound - 1, q))
    (sum_residue(longest) | sum_residue(1) * longest).within(allowed, "a row of A y, over q")
    return {
        "N": ring.n,
        "Q": q,
        "Q_BITS": q.bit_length(),
        "Q_INVERSE": centred(pow(q, -1, 2**32), 2**32),
        "MATRIX_FACTOR": factor,
        "MATRIX_FACTOR_INVERSE": pow(factor, -1, 2**32),
        "QUOTIENT_CORRECTION": int((high_unit - 1) * 2**32),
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

"""The image `mldsa_compact`, whose transforms work on integers and compute their own zetas."""

from kplus.gen.dilithium.fraction import biased, product_noise
from kplus.gen.dilithium.mldsa import ROW_HEADROOM_BITS
from kplus.gen.dilithium.ntt import Ntt
from kplus.gen.interval import Interval, unsigned
from kplus.gen.lanes import Tables, words
from kplus.gen.ring import Ring

LAYERS = 8


def tables(ring: Ring) -> Tables:
    """Checks every bound first."""
    ntt, q = Ntt(ring), ring.q
    lanes = ntt.lanes
    # A forward layer adds at most q. An inverse one doubles, from inputs that are reduced first.
    forward = Interval(0, (q << ROW_HEADROOM_BITS) + LAYERS * q)
    largest = (forward | Interval(0, q << LAYERS)).within(unsigned(32), "a lane").high
    lanes.convertible(biased(product_noise(int(largest))), "a product")

    def factors(*values: int, exponent: int = 1) -> list[int]:
        """The powers of the values, as the multiplication takes its second operands."""
        return [pow(value, exponent, q) * pow(lanes.montgomery, -1, q) % q for value in values]

    queue = [q, *factors(ntt.zeta, 1), *factors(ntt.zeta, ring.n, 1, exponent=-1)]
    return {
        "queue": words([*queue, lanes.q_inverse % 2**32, lanes.q_inverse >> 32], 32),
        "forward_zetas": words(factors(*ntt.zetas[:8]), 32),
        "inverse_zetas": words(factors(*ntt.zetas[:8], exponent=-1), 32),
    }

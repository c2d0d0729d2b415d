"""The images mlkem512, mlkem768 and mlkem1024: their tables, their buffers and their bounds."""

import functools
from fractions import Fraction

from kplus.gen.interval import Interval, around, unsigned
from kplus.gen.lanes import WORD_BYTES, Tables, words
from kplus.gen.mlkem import compress
from kplus.gen.mlkem.fraction import (
    BIAS_BIT,
    LAYERS,
    Q,
    fraction,
    fraction_noise,
    rounded_noise,
    seed,
    tolerance,
    zetas,
)
from kplus.gen.mlkem.levels import KEY_BITS, MLKEM, Level

_DMEM_BYTES = 4096
_LIMBS = 4
_CARRY = Interval(-1, 1)  # What the lane below gives to a sum, or takes from a difference.

_POLY_BYTES = 4 * MLKEM.n
NARROW_BYTES = _POLY_BYTES // 2  # Of a polynomial in 16-bit lanes.
BLOCKS = 8  # A row is summed in blocks of four words of its result.
BLOCK_BYTES = _POLY_BYTES // BLOCKS
SIDE_BYTES = 5 * WORD_BYTES  # An error with the message, or v.


def _convertible(noise: Interval, what: str) -> Interval:
    allowed = tolerance(2**BIAS_BIT, dropped_bits=16)
    return (noise + _CARRY).within(allowed, f"the noise of {what}")


def _twiddled() -> Interval:
    """An integer times a twiddle, which is rounded down. The lane below spills less than q."""
    return around(Q)


def forward_noise(eta: int) -> Interval:
    """Of the NTT of integers up to q + eta. Its first two layers are sums of four products."""
    multiplicands = 4 * (Q + eta)
    noise = rounded_noise(multiplicands) + around(multiplicands) + _CARRY
    for layer in range(2, LAYERS):
        noise = _convertible(noise, f"the NTT's layer {layer}") + _twiddled() + _CARRY
    return _convertible(noise, "the NTT")


def row_noise(k: int) -> Interval:
    """Of k base products. A 64-bit fraction is off by at most q, and each limb spills too."""
    largest = 2 * k * (2**KEY_BITS - 1) * (Q - 1)
    Interval(0, largest).within(unsigned(32), "a sum of base products")
    return around(Fraction(largest * (Q + 2), 2**32)) + Interval(-1, 0)


def inverse_noise(noise: Interval) -> Interval:
    """Of the inverse NTT of fractions with this noise. The sums double it in every layer."""
    for layer in range(LAYERS):
        _convertible(noise - noise + _CARRY, f"the inverse NTT's layer {layer}")
        noise = (noise + noise + _CARRY) | _twiddled()
    return _convertible(noise, "the inverse NTT")


def _twiddle_seeds(count: int) -> list[int]:
    """For the two layers that split a limb's `count` groups of coefficients: a word a group."""
    z, fields = zetas(), []
    for group in range(count):
        for limb in range(_LIMBS):
            m = count * (_LIMBS + limb) + group
            fields += [seed(twiddle, 64) for twiddle in (z[2 * m], z[2 * m + 1], z[m], 0)]
    return words(fields, 16)


def _in_limbs(low: list[int], high: list[int]) -> list[int]:
    """One word with these values' fractions in the low and the high halves of its limbs."""
    return words([fraction(x) for pair in zip(low, high, strict=True) for x in pair], 32)


def _first_factors(scale: int) -> list[int]:
    """What the first two layers multiply their four inputs by, with the transform's scale."""
    _, z1, z2, z3, *_ = zetas()
    low, high = [1, z1, 1, -z1], [z2, z2 * z1, z3, -z3 * z1]
    return _in_limbs([scale * x for x in low], [scale * x for x in high])


class KemPlan:
    """Checks every bound of a level's image, and has its constants."""

    def __init__(self, level: Level) -> None:
        self.level, k = level, level.k
        forward_noise(level.eta)
        scaled_integer = fraction_noise(1) + _CARRY + _CARRY
        _convertible(row_noise(k) + scaled_integer, "a row of t")
        self.u = compress.rounding(level.du)
        self.v = compress.rounding(level.dv, with_message=True)
        message_offset = compress.message_offset(scaled_integer - inverse_noise(row_noise(k)))
        offsets = [self.u.offset, self.v.offset, message_offset]

        z = zetas()
        self.tables: Tables = {
            "middle_seeds": _twiddle_seeds(2),
            "last_seeds": _twiddle_seeds(BLOCKS),
            "key_factors": _first_factors(1),
            "scaled_factors": _first_factors(pow(2, -LAYERS, Q)),
            "lane_twiddles": _in_limbs(z[4:8], z[:4]),
            "multipliers": words([Q, pow(Q, -1, 2**64), fraction(1, 64), fraction(1)], 64),
            "offsets": words([*offsets, fraction(compress.MESSAGE_STEP)], 64),
        }

        # The vector lies at the top of DMEM, and the buffers fill what the mode leaves below it.
        self.vector_bytes = k * NARROW_BYTES
        start = WORD_BYTES * (sum(map(len, self.tables.values())) + 1)
        room = _DMEM_BYTES - self.vector_bytes - start
        self.buffers = {
            "poly": _POLY_BYTES,
            "inputs": room - _POLY_BYTES - NARROW_BYTES,
            "spare": NARROW_BYTES - SIDE_BYTES,
            "side": SIDE_BYTES,
        }

        # A row that does not fit takes two runs. These are the blocks of the first, its head.
        block_input = self.vector_bytes // BLOCKS
        fits = self.vector_bytes <= room - NARROW_BYTES
        self.key_head = 0 if fits else (room - NARROW_BYTES) // block_input
        self.row_head = 0 if fits else room // block_input
        tail = self.row_head * BLOCK_BYTES + (BLOCKS - self.row_head) * block_input
        Interval(0, tail).within(Interval(0, room - SIDE_BYTES), "the end of a row's input")
        key_tail = (BLOCKS - self.key_head) * block_input
        Interval(0, key_tail).within(Interval(0, room - NARROW_BYTES), "the end of a key's row")


plan_of = functools.cache(KemPlan)

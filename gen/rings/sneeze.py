"""SNEEZE for any q: how a lane of l bits becomes its residue, and how large that lane may be.

With R = ceil(2^k / q), v R modulo 2^k is about 2^k times the fractional part of v / q. Let f be its
upper F bits. Then (f + 1) q / 2^F lies between v mod q and the next integer, provided that

    (v (R q - 2^k) + q spill) / 2^k + q / 2^F < 1,

where `spill` is whatever else has been added to v R.
"""

from dataclasses import dataclass

import sympy

from kplus.gen.interval import BoundError, Interval, unsigned
from kplus.gen.lanes import Tables, broadcast, words

_LIMB_BITS = 64


def is_power_of_two(number: int) -> bool:
    return number.bit_count() == 1


@dataclass(frozen=True)
class Sneeze:
    q: int
    l: int
    masks: bool  # Whether a mask does it all, in which case `k` and `reciprocal` are not used.
    k: int
    reciprocal: int
    bias: int  # A multiple of q that every lane takes first.

    @property
    def bound(self) -> int:
        """The largest size of a coefficient before it is reduced. No lane is then zero."""
        return self.bias - 1

    @property
    def field(self) -> int:
        """Where f starts in v R. It has F = l/2 bits."""
        return self.k - self.l // 2

    @property
    def tables(self) -> Tables:
        if self.masks:
            constants = {"residue_mask": broadcast(self.q - 1, self.l)}
        else:
            # Lanes of 32 bits add 1 to f. Those of 64 bits add q to f q.
            rounding = broadcast(1 if self.l < _LIMB_BITS else self.q, self.l)
            constants = {
                "reciprocal": words([self.reciprocal, self.q], _LIMB_BITS),
                "rounding": rounding,
            }
        return {"lane_bias": broadcast(self.bias, self.l), **constants}


def sneeze(q: int, l: int) -> Sneeze:
    """For lanes of 32 or 64 bits. Raises BoundError if q is too large for them."""
    fraction_bits, narrow = l // 2, l < _LIMB_BITS
    masks = narrow and is_power_of_two(q)
    # A narrow lane's product stays in its limb. A wide one's has two limbs, and k is the most
    # whole bytes that keep R in one.
    k = _LIMB_BITS if narrow else (_LIMB_BITS - 1 + (q - 1).bit_length()) // 8 * 8
    reciprocal = int(sympy.ceiling(sympy.Rational(2**k, q)))
    Interval(reciprocal, reciprocal).within(unsigned(_LIMB_BITS), "the reciprocal of q")

    largest = 2**l - 1
    if masks:
        exact = q <= 2**fraction_bits
    else:
        spill = 2**l // q + 2 if narrow else 0  # From the product in the limb below.
        room = 2**k * (1 - sympy.Rational(q, 2**fraction_bits)) - q * spill
        excess = reciprocal * q - 2**k
        if excess and not narrow:
            largest = min(largest, int(sympy.ceiling(room / excess)) - 1)
        exact = largest * excess < room
    if not exact:
        raise BoundError(f"lanes of {l} bits cannot be reduced exactly modulo {q:,}")
    return Sneeze(q, l, masks, k, reciprocal, bias=(largest + 1) // 2 // q * q)

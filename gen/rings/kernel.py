"""Shifts and tables of the ring kernel, with every bound that its assembly relies on."""

import functools
import itertools
import math
import operator
from fractions import Fraction

from kplus.gen import element, kronecker, polymul
from kplus.gen.interval import Interval, around, unsigned
from kplus.gen.lanes import WORD_BITS, Tables, broadcast
from kplus.gen.ring import Ring
from kplus.gen.rings.shapes import RingShape
from kplus.gen.rings.sneeze import sneeze


class KernelPlan:
    """For any operands at all. The result is exact up to `reduction.bound`.

    As in gen/element.py, an interval for an element is in units of 2^bits.
    """

    def __init__(self, shape: RingShape, q: int) -> None:
        self.shape, self.reduction = shape, sneeze(q, shape.l)
        self.ring = Ring(shape.n, q)
        self.parameters = kronecker.derive(self.ring, shape.l, shape.t, a=1, b=1)
        bits, blocks = shape.bits, range(shape.blocks)
        self.outer_shift = shape.l // shape.blocks  # X^8 is 2^outer_shift, times a root of unity.
        self.weights = polymul.weights(shape)
        self.offsets = [self._offset(m) for m in blocks]
        self.outer_values = [self._outer(m) for m in blocks]
        forward = [self._forward(m) for m in blocks]
        self.lifts = [lift for lift, _ in forward]
        self.evaluations = [values for _, values in forward]

        # The last shift is by whole bytes. It takes off the headroom, and the transforms' factor t.
        log_t = shape.t.bit_length() - 1
        last = 8 * math.ceil(Fraction(self.weights[0][-1] + log_t, 8))
        self.headroom = last - log_t
        self.untwiddles = polymul.untwiddles(shape, self.headroom)
        self.unweights = [last + self.outer_shift * s for s in blocks]

        values = functools.reduce(operator.or_, self.evaluations)
        products = [element.product(values, values)] * shape.block_size
        self.inner_values = around(element.spread(products, bits))
        untwiddled = Interval(0, 0)
        for exponent in itertools.chain(*self.untwiddles):
            untwiddled |= element.shift(self.inner_values, exponent, bits)
        # A block in DMEM keeps its tops in 32-bit lanes, with this added.
        self.top_offset = math.ceil(-untwiddled.low)
        element.immediate(shape.blocks * self.top_offset, "the sum of the top offsets")

        shifted = around(element.spread([untwiddled] * shape.blocks, bits)) * Fraction(1, 2**last)
        bias = self.reduction.bias
        biased = shifted + Interval(bias - 1, bias + 1) * Fraction(1, 2**shape.l)
        biased.within(Interval(0, 1), "a shifted row with its bias")

    def _offset(self, m: int) -> int:
        """What makes G_i of block m zero for a polynomial of zeros, whose lanes are not."""
        shape, middle = self.shape, 2 ** (self.shape.lane_bits - 1)
        even = middle - 1 if m % 2 else middle  # Odd blocks complement their even lanes.
        pair = even + (middle << shape.lane_bits)
        row = sum(pair << place for place in range(0, shape.bits, shape.l))
        partner = row << self.outer_shift + m * shape.bits // 2 if shape.blocks > 2 else 0
        offset = -(row + partner) % (2**shape.bits + 1)
        # An odd block first gives the offset the bits that its twiddle takes past 2^bits.
        passing = around(2 ** (shape.bits // 2 + self.outer_shift))
        (passing + offset).within(unsigned(shape.bits), f"the offset of block {m}")
        return int(offset)

    def _outer(self, m: int) -> Interval:
        """G_i of block m, with the offset."""
        row, bits = Interval(0, 1), self.shape.bits
        first = row + Fraction(self.offsets[m], 2**bits)
        if self.shape.blocks == 2:
            return first
        if m % 2 == 0:
            return first + row * ((1 - m) << self.outer_shift)
        passing = row * Fraction(2**self.outer_shift, 2 ** (bits // 2))
        return first + (row - passing) * (2 - m)

    def _forward(self, m: int) -> tuple[int, Interval]:
        """The lift of block m, and the range of its values. Element 0 is folded like the others."""
        bits, outer = self.shape.bits, self.outer_values[m]
        return element.forward([element.shift(outer, w, bits) for w in self.weights[m]], bits)

    @property
    def tables(self) -> Tables:
        lane_bits = self.shape.lane_bits
        return {
            "sign_bits": broadcast(2 ** (lane_bits - 1), lane_bits),
            "offsets": [word for x in self.offsets for word in divmod(x, 2**WORD_BITS)[::-1]],
            "top_offsets": broadcast(self.top_offset, 32),
            **self.reduction.tables,
        }

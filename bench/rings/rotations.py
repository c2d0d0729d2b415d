"""Sparse and sliding-window products on Ibex alone, by bench/firmware/rings/rotations.c."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from kplus.api.schoolbook import confirm, schoolbook
from kplus.bench.figure import Figure
from kplus.bench.rings.rival import PREPARED, as_words, loaded, timed
from kplus.gen.ring import Poly, Ring

_BYTE_START, _BYTE_MIDDLE = 64, 128  # Of a class's sum and of the result, with four lanes.


@dataclass(frozen=True)
class Rotations:
    lanes: int  # A word's: 1 for any q, 2 for a power of two up to 2^11, and 4 for a ternary a.
    window: int = 0  # The greatest distance between two terms that count as one.
    registers: int = 16  # The most that hold sums.

    @property
    def summary(self) -> str:
        return f"sliding window of {self.window + 1}" if self.window else "sparse"

    def _steps(self, b: Poly) -> Iterator[tuple[int, int, int]]:
        """The exponent, the sign and the table of each term, or of each pair of near ones."""
        terms = [(i, sign) for i, sign in enumerate(b) if sign]
        while terms:
            (i, sign), table = terms.pop(0), 0
            if terms and terms[0][0] - i <= self.window:
                j, other = terms.pop(0)
                table = 2 * (j - i) - (other == sign)
            yield i, sign, table

    def _key(self, ring: Ring, b: Poly, origin: int, table_words: int) -> bytes:
        """A terms_t."""
        steps, lanes = list(self._steps(b)), self.lanes
        groups = [
            [
                4 * (table * table_words + origin - 1 - i // lanes)
                for i, its_sign, table in steps
                if (i % lanes, its_sign) == (lane, sign)
            ]
            for lane in range(lanes)
            for sign in (1, -1)
        ]
        start, correction = 0, len(steps) * ring.q if lanes == 1 else 0
        if lanes == 4:  # Each term brings the 1 that its lanes have had added.
            middles = sum(sign * (2 if table else 1) for _, sign, table in steps)
            start = _BYTE_START * 0x1010101
            correction = (_BYTE_MIDDLE - middles) * 0x1010101 - lanes * start
        offsets = [offset for group in groups for offset in group]
        return as_words([start, correction, *map(len, groups), *offsets, 0])

    def measure(self, ring: Ring, a: list[Poly], b: list[Poly]) -> Figure:
        words, middle = -(-ring.n // self.lanes), int(self.lanes == 4)
        blocks = words // self.registers + 1
        block = 2 * -(-(words + 1) // (2 * blocks))
        sum_words, origin = (words + block) // block * block, words + 1 + self.window
        macros = {"N": ring.n, "Q": ring.q, "WRAP_SIGN": ring.wrap[0], "MIDDLE": middle}
        macros |= {"LANES": self.lanes, "WINDOW": self.window, "BLOCK": block}
        lanes = np.zeros(words * self.lanes, f"<u{4 // self.lanes}")
        lanes[: ring.n] = np.array(a[0]) % ring.q if self.lanes == 2 else np.array(a[0]) + middle
        table_words = origin + sum_words
        with loaded("rotations.c", macros) as ibex:
            work_words = (1 + 2 * self.window) * table_words + self.lanes * sum_words
            work, out = ibex.allocate(bytes(4 * work_words)), ibex.allocate(4 * words)
            cycles = timed(
                ibex,
                ("rotations_prepare", work, ibex.allocate(lanes.tobytes())),
                ("rotations_finish", out, work, self._key(ring, b[0], origin, table_words)),
            )
            result = np.frombuffer(ibex.read(out), lanes.dtype)[: ring.n].astype(int)
        product = ((result - _BYTE_MIDDLE) % ring.q if middle else result).tolist()
        confirm(product == schoolbook(ring, *a, *b), self.summary)
        return Figure(sum(cycles), amounts={PREPARED: cycles[1]})

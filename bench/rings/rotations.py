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
    by_classes: bool = False  # In place of a table for each alignment, even with no window.

    @property
    def summary(self) -> str:
        return f"sliding window of {self.window + 1}" if self.window else "sparse"

    @property
    def _classes(self) -> int:
        return self.lanes if self.window or self.by_classes else 1

    @property
    def _lead(self) -> int:
        return int(self._classes > 1)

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
        groups: list[list[int]] = [[] for _ in range(2 * self._classes)]
        for i, sign, table in steps:
            group, source = (i % lanes, table) if self._classes == lanes else (0, i % lanes)
            word = source * table_words + origin - self._lead - i // lanes
            groups[2 * group + (sign < 0)].append(4 * word)
        start, correction = 0, len(steps) * ring.q if lanes == 1 else 0
        if lanes == 4:  # Each term brings the 1 that its lanes have had added.
            middles = sum(sign * (2 if table else 1) for _, sign, table in steps)
            start = _BYTE_START * 0x1010101
            correction = (_BYTE_MIDDLE - middles) * 0x1010101 - self._classes * start
        offsets = [offset for group in groups for offset in group]
        return as_words([start, correction, *map(len, groups), *offsets, 0])

    def measure(self, ring: Ring, a: list[Poly], b: list[Poly]) -> Figure:
        words, middle = -(-ring.n // self.lanes), int(self.lanes == 4)
        blocks = -(-(self._lead + words) // self.registers)
        block = 2 * -(-(self._lead + words) // (2 * blocks))
        sum_words, origin = -(-(self._lead + words) // block) * block, words + 1 + self.window
        macros = {"N": ring.n, "Q": ring.q, "WRAP_SIGN": ring.wrap[0], "MIDDLE": middle}
        macros |= {
            "LANES": self.lanes,
            "WINDOW": self.window,
            "BLOCK": block,
            "CLASSES": self._classes,
        }
        lanes = np.zeros(words * self.lanes, f"<u{4 // self.lanes}")
        lanes[: ring.n] = np.array(a[0]) % ring.q if self.lanes == 2 else np.array(a[0]) + middle
        table_words = origin + sum_words
        with loaded("rotations.c", macros) as ibex:
            tables = self.lanes // self._classes + 2 * self.window
            work_words = tables * table_words + self._classes * sum_words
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

"""RND and URND, which the wheel lacks. A read gives a word, and the cycles that it waits."""

from collections.abc import Iterator
from itertools import islice

from kplus.simulators.adapters.worker import TEST_RND, rnd_words, urnd_seed

_MASK = 2**64 - 1
_RND_CYCLES = 2  # From the first request, or from a read, until RND has a word.
_URND_LEAD = 1  # The words that URND has passed when the first instruction starts.


class Rnd:
    """With the timing of upstream's own simulation, whose entropy source answers at once."""

    def __init__(self, seed: int, patterned: bool) -> None:
        self._next, self._patterned = rnd_words(seed), patterned
        self._first: int | None = None  # The cycle of its first word, once one is asked for.
        self._ready = 0  # That of the next word, after a read.

    def prefetch(self, cycle: int) -> int:
        if self._first is None:
            self._first = cycle + _RND_CYCLES
        return self._first

    def read(self, cycle: int) -> tuple[int, int]:
        first = self.prefetch(cycle)
        done = max(cycle, first, self._ready)
        self._ready = done + _RND_CYCLES
        return TEST_RND[(done - first) % 2] if self._patterned else self._next(), done - cycle


def _rotated(word: int, bits: int) -> int:
    return (word << bits | word >> 64 - bits) & _MASK


def _xoshiro(s0: int, s1: int, s2: int, s3: int) -> Iterator[int]:
    """Blackman and Vigna's xoshiro256++."""
    while True:
        yield _rotated(s0 + s3 & _MASK, 23) + s0 & _MASK
        s2, s3 = s2 ^ s0, s3 ^ s1
        s0, s1, s2, s3 = s0 ^ s3, s1 ^ s2, s2 ^ s1 << 17 & _MASK, _rotated(s3, 45)


class Urnd:
    """As on the chip, the generator gives four outputs in every cycle, read or not."""

    def __init__(self, seed: int) -> None:
        self._outputs = _xoshiro(*reversed(urnd_seed(seed)))
        self._cycle = -_URND_LEAD  # That of the generator's next output.

    def read(self, cycle: int) -> tuple[int, int]:
        skipped, self._cycle = 4 * (cycle - self._cycle), cycle + 1
        limbs = islice(self._outputs, skipped, skipped + 4)
        return sum(limb << 64 * i for i, limb in enumerate(limbs)), 0

"""Exact interval arithmetic, and the check that stops a build when a bound does not hold."""

from dataclasses import dataclass
from fractions import Fraction

from kplus.gen.errors import KplusError

Number = int | Fraction


class BoundError(KplusError):
    """A value that the assembly relies on may leave its range."""


@dataclass(frozen=True)
class Interval:
    """The closed interval [low, high]."""

    low: Number
    high: Number

    def __add__(self, other: "Interval | Number") -> "Interval":
        other = other if isinstance(other, Interval) else Interval(other, other)
        return Interval(self.low + other.low, self.high + other.high)

    def __neg__(self) -> "Interval":
        return Interval(-self.high, -self.low)

    def __sub__(self, other: "Interval | Number") -> "Interval":
        return self + -other

    def __mul__(self, factor: Number) -> "Interval":
        return Interval(*sorted((self.low * factor, self.high * factor)))

    def __or__(self, other: "Interval") -> "Interval":
        return Interval(min(self.low, other.low), max(self.high, other.high))

    def __str__(self) -> str:
        return f"[{float(self.low):.6g}, {float(self.high):.6g}]"

    @property
    def magnitude(self) -> Number:
        return max(-self.low, self.high)

    def within(self, allowed: "Interval", what: str) -> "Interval":
        if not allowed.low <= self.low <= self.high <= allowed.high:
            raise BoundError(f"{what} may reach {self}, outside {allowed}")
        return self


def around(radius: Number) -> Interval:
    return Interval(-radius, radius)


def unsigned(bits: int) -> Interval:
    return Interval(0, 2**bits - 1)

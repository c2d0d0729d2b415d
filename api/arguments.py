"""Checks of what a script passes. Each gives a plain value, or says what is wrong with it."""

import operator
import os
from collections.abc import Collection, Mapping, Sequence, Set
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from kplus.gen.errors import KplusError
from kplus.gen.ring import Poly, Ring, centred
from kplus.toolchain.inputs import named

Integers = Sequence[int] | np.typing.NDArray[np.integer[Any]]
Bytes = bytes | bytearray | memoryview
PathName = str | os.PathLike[str]
Choice = TypeVar("Choice", int, str)


def _wrong_type(name: str, value: object, wanted: str) -> KplusError:
    return KplusError(f"{name} is of type {type(value).__name__}, and must be {wanted}")


def integer(name: str, value: Any) -> int:
    """A float is refused even if it is whole, since it may have been rounded already."""
    if isinstance(value, bool) or np.ma.is_masked(value):
        raise _wrong_type(name, value, "an integer")
    try:
        return operator.index(value)
    except TypeError:
        raise _wrong_type(name, value, "an integer") from None


def flag(name: str, value: object) -> bool:
    """Only a bool, since the string "no" would count as true."""
    if not isinstance(value, bool | np.bool_):
        raise _wrong_type(name, value, "True or False")
    return bool(value)


def choice(name: str, value: object, choices: Sequence[Choice]) -> Choice:
    if not isinstance(value, str | int | np.integer) or value not in choices:
        raise KplusError(f"{name} must be one of {', '.join(map(repr, choices))}")
    return choices[choices.index(value)]


def items(name: str, value: object, what: str, least: int, most: int) -> list[Any]:
    """The items of a list, a tuple, an array or the like, which must have `least` to `most`."""
    text_or_unordered = isinstance(value, str | Bytes | Mapping | Set)
    if text_or_unordered or not isinstance(value, Collection) or getattr(value, "ndim", 1) == 0:
        raise _wrong_type(name, value, f"a list or an array of {what}")
    if not least <= len(value) <= most:
        wanted = f"{least}" if least == most else f"{least} to {most}"
        raise KplusError(f"{name} has length {len(value):,}, and needs {wanted} {what}")
    return list(value)


def coefficient(q: int, bound: int | None, value: int) -> int:
    """From (-q, q) to [0, q). Raises ValueError with the cause, also if it passes `bound`."""
    if abs(value) >= q:
        raise ValueError(f"is outside (-q, q), for q = {q}")
    if bound is not None and abs(centred(value, q)) > bound:
        raise ValueError(f"is not within +-{bound} modulo q")
    return value % q


def polynomial(name: str, value: object, ring: Ring, bound: int | None = None) -> Poly:
    """Coefficients in (-q, q), reduced to [0, q). No centred one may pass `bound`."""
    poly = []
    for i, item in enumerate(items(name, value, "coefficients", ring.n, ring.n)):
        number = integer(f"{name}[{i}]", item)
        try:
            poly.append(coefficient(ring.q, bound, number))
        except ValueError as problem:
            raise KplusError(f"{name}[{i}] {problem}") from None
    return poly


def polynomials(
    name: str, value: object, ring: Ring, most: int, bound: int | None = None
) -> list[Poly]:
    polys = items(name, value, "polynomials", 1, most)
    return [polynomial(f"{name}[{i}]", poly, ring, bound) for i, poly in enumerate(polys)]


def byte_string(name: str, value: object, *lengths: int) -> bytes:
    """If `lengths` are given, it must have one of them."""
    if not isinstance(value, Bytes):
        raise _wrong_type(name, value, "bytes")
    data = bytes(value)
    if lengths and len(data) not in lengths:
        wanted = " or ".join(f"{length:,}" for length in lengths)
        raise KplusError(f"{name} has {len(data):,} bytes, and needs {wanted}")
    return data


def path(name: str, value: object) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise _wrong_type(name, value, "a path")
    return named(value)


def mapping(name: str, value: object) -> dict[str, Any]:
    """A copy. None stands for an empty one."""
    if value is not None and not isinstance(value, Mapping):
        raise _wrong_type(name, value, "a dict")
    return dict(value or {})

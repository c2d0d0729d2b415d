"""Integers in NumPy's .npy format."""

import io
import tokenize
from pathlib import Path
from typing import Any

import numpy as np

from kplus.api.files.integers.layout import Bracket, Check
from kplus.gen.errors import KplusError


def _integer(value: Any) -> int:
    if isinstance(value, np.floating):
        if not value.is_integer():
            raise ValueError("is not an integer")
        if abs(value) >= 2 ** (np.finfo(value.dtype).nmant + 1):
            raise ValueError(f"is too large for {value.dtype}, and may have been rounded")
    return int(value)


def _item(place: str, item: Any, check: Check) -> int | Bracket:
    if item.ndim:
        return _bracket(place, item, check)
    try:
        return check(_integer(item))
    except ValueError as problem:
        raise KplusError(f"{place}: {item} {problem}") from None


def _bracket(place: str, array: Any, check: Check) -> Bracket:
    return Bracket(place, [_item(f"{place}[{i}]", item, check) for i, item in enumerate(array)])


def read_array(path: Path, data: bytes, check: Check) -> Bracket:
    """As nested lists, whose places are their indices. Nothing is unpickled."""
    stream = io.BytesIO(data)
    try:
        array = np.load(stream, allow_pickle=False)
    except (
        ValueError,
        TypeError,
        SyntaxError,
        tokenize.TokenError,
        OverflowError,
        MemoryError,
    ) as error:
        raise KplusError(f"{path}: not an array of numbers that NumPy can load: {error}") from None
    if stream.read(1):
        raise KplusError(f"{path}: more follows its array; save one array in a file")
    if array.dtype.kind not in "iuf" or not array.size:
        raise KplusError(f"{path}: holds {array.size} values of type {array.dtype}, and no integer")
    return _bracket(str(path), np.atleast_1d(array), check)

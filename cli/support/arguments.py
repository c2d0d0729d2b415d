"""Argument types and spellings that several commands take."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path

from kplus.api import arguments
from kplus.api.parameters import shown_limit

_WHOLE_NUMBER = re.compile(r"[0-9]+(_[0-9]+)*|[0-9]{1,3}(,[0-9]{3})+")
_LONGEST = 1000  # No limit has so many digits, and int() refuses thousands.


def file(text: str) -> Path:
    """A path, or - for standard input or output."""
    return arguments.path("a file", text)


def flags(name: str) -> list[str]:
    """How the option for this attribute is spelled. A single letter takes one dash or two."""
    return [f"-{name}", f"--{name}"] if len(name) == 1 else [f"--{name.replace('_', '-')}"]


def count_up_to(limit: int) -> Callable[[str], int]:
    """A whole number that is not negative, perhaps with _ or , between its thousands."""

    def convert(text: str) -> int:
        if len(text) <= _LONGEST and _WHOLE_NUMBER.fullmatch(text):
            value = int(text.replace(",", ""))
            if value <= limit:
                return value
        shown = text if len(text) <= 40 else f"{text[:37]}..."
        raise argparse.ArgumentTypeError(
            f"{shown!r} is not a whole number from 0 to the limit of {shown_limit(limit)}"
        )

    return convert


count = count_up_to(2**63 - 1)

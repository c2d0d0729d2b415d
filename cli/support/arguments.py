"""Argument types that several commands take."""

import argparse


def count(text: str) -> int:
    """A whole number that is not negative, perhaps with _ or , between its thousands."""
    digits = text.replace(",", "").replace("_", "")
    if not digits.isascii() or not digits.isdigit() or int(digits) >= 2**63:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 to 2^63")
    return int(digits)

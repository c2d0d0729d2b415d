"""The table of a profile."""

from collections import Counter

from tabulate import tabulate


def shares(title: str, cycles: Counter[str], most: int | None = None) -> str:
    """The `most` items with the most cycles, or all of them, each with its share of the total."""
    rows = [(name, count, count / cycles.total()) for name, count in cycles.most_common(most)]
    return str(tabulate(rows, [title, "cycles", "share"], floatfmt=".1%", intfmt=","))

"""The tables of a profile."""

import argparse
from collections import Counter
from collections.abc import Mapping, Sequence

from tabulate import tabulate

from kplus.cli.support.arguments import count


def add_lines(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--lines",
        type=count,
        default=20,
        metavar="COUNT",
        help="source lines to show in the profile (%(default)s)",
    )


def shares(title: str, cycles: Counter[str], most: int | None = None) -> str:
    """The `most` items with the most cycles, or all of them, each with its share of the total."""
    return _table(title, cycles.most_common(most), cycles.total())


def _table(title: str, rows: Sequence[tuple[str, int]], total: int) -> str:
    # As text, so that a name such as 1e3 is not taken for a number.
    cells = [(name, f"{n:,}", f"{n / (total or 1):.1%}") for name, n in rows]
    headers, sides = [title, "cycles", "share"], ["left", "right", "right"][: 3 if rows else 0]
    return str(tabulate(cells, headers, colalign=sides, disable_numparse=True))


def step_table(steps: Mapping[str, int]) -> str:
    """In their own order, and with their total."""
    total = sum(steps.values())
    return _table("step", [*steps.items(), ("total", total)], total)


def profile_tables(profile: Mapping[str, Counter[str]], most_lines: int) -> str:
    mix = profile["instruction"]
    busy = sum(n for name, n in mix.items() if name.startswith("bn.mulqacc"))
    parts = [
        shares("routine", profile["routine"]),
        shares("source line", profile["line"], most_lines),
        shares("instruction", mix),
        f"Multiplier utilisation: {busy / (mix.total() or 1):.1%} ({busy:,} cycles)",
    ]
    return "\n\n".join(parts)

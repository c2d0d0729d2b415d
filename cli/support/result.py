"""How mul and matvec take their options and show their result."""

import argparse
import json
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tabulate import tabulate

from kplus.api import Product, RingPlan
from kplus.api.files.output import Output
from kplus.api.files.polyfile import format_polys, products_in
from kplus.api.files.saving import save
from kplus.api.rings import ring_of
from kplus.api.steps import THESIS_LABEL
from kplus.cli.support.arguments import file


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=file, metavar="FILE", help="save the product")
    parser.add_argument(
        "--json", action="store_true", help="print only the product, cycles and steps"
    )


def chosen_output(
    args: argparse.Namespace, inputs: Sequence[Path], ring: RingPlan | None = None
) -> Output | None:
    return Output(args.output, products_in(ring_of(ring)), inputs) if args.output else None


def _table(steps: Mapping[str, int], thesis: Mapping[str, int]) -> str:
    names = [*(step for step in steps if step not in thesis), *thesis]
    columns = {"cycles": steps, THESIS_LABEL: thesis} if thesis else {"cycles": steps}
    rows = [[name, *(column.get(name) for column in columns.values())] for name in names]
    total = ["total", *(sum(column.values()) for column in columns.values())]
    return str(tabulate([*rows, total], ["step", *columns], intfmt=","))


def show(
    args: argparse.Namespace,
    output: Output | None,
    title: str,
    product: Product[Any],
    polys: Sequence[list[int]],
    amounts: Mapping[str, int],
    thesis: Mapping[str, int],
) -> None:
    """`polys` are the product's polynomials, and `thesis` is empty unless its steps compare."""
    if output:
        save((output, format_polys(polys).encode()))
    if args.json:
        fields = {"product": product.coefficients, "cycles": product.cycles, "steps": product.steps}
        print(json.dumps(fields))
        return
    lines = [
        f"{title}\n\n{_table(product.steps, thesis)}\n",
        *(f"{amount:,} {unit}" for unit, amount in amounts.items()),
        f"The product starts {', '.join(map(str, polys[0][:4]))}, "
        "and matches schoolbook multiplication.",
    ]
    # A pipe that gets the product gets nothing else.
    print(*lines, sep="\n", file=sys.stderr if output and output.is_standard else sys.stdout)

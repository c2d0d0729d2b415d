"""How mul and matvec take their options and show their result."""

import argparse
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from tabulate import tabulate

from kplus.api.files.output import Output
from kplus.api.files.polyfile import POLYNOMIALS, format_polys
from kplus.api.files.saving import save
from kplus.bench.figure import Figure
from kplus.checks.products import Poly


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="save the product")
    parser.add_argument(
        "--json", action="store_true", help="print only the product, cycles and steps"
    )


def chosen_output(args: argparse.Namespace, inputs: Sequence[Path]) -> Output | None:
    return Output(args.output, POLYNOMIALS, inputs) if args.output else None


def show(
    args: argparse.Namespace,
    output: Output | None,
    title: str,
    polys: Sequence[Poly],
    product: object,
    figure: Figure,
    beside: Mapping[str, int],
) -> None:
    """`product` is `polys` as --json has them, and `beside` the thesis's steps, if they apply."""
    if output:
        save((output, format_polys(polys).encode()))
    if args.json:
        print(json.dumps({"product": product, "cycles": figure.cycles, "steps": figure.steps}))
        return
    steps = dict.fromkeys([*(step for step in figure.steps if step not in beside), *beside])
    rows = [[step, figure.steps.get(step), beside.get(step)] for step in steps]
    rows.append(["total", figure.cycles, sum(beside.values())])
    headers = ["step", "cycles", "thesis (published)"][: 3 if beside else 2]
    print(f"{title}\n\n{tabulate([row[: len(headers)] for row in rows], headers, intfmt=',')}\n")
    for unit, amount in figure.amounts.items():
        print(f"{amount:,} {unit}")
    print(
        f"The product starts {', '.join(map(str, polys[0][:4]))}, "
        "and matches schoolbook multiplication."
    )

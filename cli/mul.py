"""Multiply two polynomials on OTBN, check the product, and show the cycles by step."""

import argparse
from pathlib import Path

from kplus.api.files.polyfile import read_vector
from kplus.api.files.reading import check_separate
from kplus.api.products import DEFAULT_METHOD, METHODS, multiply
from kplus.api.steps import thesis_steps
from kplus.cli.support import result


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", type=Path, metavar="A", help="a file of 256 integers")
    parser.add_argument("b", type=Path, metavar="B", help="another")
    parser.add_argument(
        "--image", choices=METHODS, default=DEFAULT_METHOD, help="the method (%(default)s)"
    )
    parser.add_argument("--system", action="store_true", help="go through the C driver on Ibex")
    result.add_output(parser)


def run(args: argparse.Namespace) -> int:
    check_separate([args.a, args.b])
    (a,), (b,) = read_vector(args.a), read_vector(args.b)
    output = result.chosen_output(args, [args.a, args.b])
    product = multiply(a, b, args.image, "system" if args.system else "otbnsim")
    if args.system:
        title = f"{args.image}: Ibex's cycles on the system simulation, with transfers"
        amounts = {"cycles with the image resident": product.cycles - product.steps["load"]}
        thesis = {}
    else:
        title = f"{args.image}: OTBN's cycles on otbnsim, without host transfers"
        amounts, thesis = {}, thesis_steps()
    result.show(args, output, title, product, [product.coefficients], amounts, thesis)
    return 0

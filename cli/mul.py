"""Multiply two polynomials on OTBN, check the product, and show the cycles by step."""

import argparse
from pathlib import Path

from kplus.api.driver import system_product
from kplus.api.files.polyfile import read_polys
from kplus.api.files.reading import check_separate
from kplus.bench.figure import Figure
from kplus.bench.otbn import cycles_by_step
from kplus.bench.published import THESIS_STEPS
from kplus.checks.kernel import confirm
from kplus.checks.products import DEFAULT_IMAGE, multiply, product_images, schoolbook
from kplus.cli.support import result
from kplus.simulators.otbnsim import Otbnsim
from kplus.simulators.target import EarlGrey
from kplus.toolchain.compiler import build_ibex


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", type=Path, metavar="A", help="a file of 256 integers")
    parser.add_argument("b", type=Path, metavar="B", help="another")
    parser.add_argument(
        "--image", choices=product_images(), default=DEFAULT_IMAGE, help="the method (%(default)s)"
    )
    parser.add_argument("--system", action="store_true", help="go through the C driver on Ibex")
    result.add_output(parser)


def run(args: argparse.Namespace) -> int:
    check_separate([args.a, args.b])
    (a,), (b,) = read_polys(args.a), read_polys(args.b)
    output = result.chosen_output(args, [args.a, args.b])
    if args.system:
        with EarlGrey(build_ibex()) as ibex:
            if "opentitan" in args:
                ibex.use_otbnsim()
            product, cold = system_product(ibex, args.image, (a, b))
        resident = {"cycles with the image resident": cold.cycles - cold.steps["load"]}
        figure = Figure(cold.cycles, cold.steps, resident)
        title = "Ibex's cycles on the system simulation, with transfers"
    else:
        machine = Otbnsim()
        product = multiply(args.image, machine, (a, b))
        figure = Figure(machine.runs[0].cycles, cycles_by_step(machine.image, machine.runs))
        title = "OTBN's cycles on otbnsim, without host transfers"
    confirm(product == schoolbook(a, b), args.image)
    result.show(
        args,
        output,
        f"{args.image}: {title}",
        [product],
        product,
        figure,
        {} if args.system else THESIS_STEPS,
    )
    return 0

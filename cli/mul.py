"""Multiply two polynomials on OTBN, check the product, and show the cycles by step."""

import argparse

from kplus.api import KplusError, Product, RingPlan
from kplus.api.files.polyfile import read_operands, read_vector
from kplus.api.files.reading import check_separate
from kplus.api.products import DEFAULT_METHOD, METHODS, Simulator, multiply
from kplus.api.rings import DEFAULT_RING
from kplus.api.steps import thesis_steps
from kplus.cli.support import result, rings
from kplus.cli.support.arguments import file


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", type=file, metavar="A", help="a file of n integers")
    parser.add_argument("second", type=file, metavar="B", help="another")
    parser.add_argument(
        "--image", choices=METHODS, help=f"the method in Dilithium's ring ({DEFAULT_METHOD})"
    )
    parser.add_argument("--system", action="store_true", help="go through the C driver on Ibex")
    result.add_output(parser)
    rings.add_ring(parser)


def _report(
    args: argparse.Namespace, ring: RingPlan | None, product: Product[list[int]]
) -> tuple[str, dict[str, int], dict[str, int]]:
    """The title, the other amounts, and the thesis's steps if they compare."""
    name = f"{ring.name}, {ring.method_in_words}" if ring else args.image or DEFAULT_METHOD
    if args.system:
        resident = product.cycles - product.steps["load"]
        title = f"{name}: Ibex's cycles on the system simulation, with transfers"
        return title, {"cycles with the image resident": resident}, {}
    title = f"{name}: OTBN's cycles on otbnsim, without host transfers"
    return title, {}, {} if ring else thesis_steps()


def run(args: argparse.Namespace) -> int:
    ring, files = rings.one_ring(args), [args.first, args.second]
    if ring and args.image:
        raise KplusError("--image chooses a method in Dilithium's ring; another ring has only one")
    check_separate(files)
    a, b = read_operands(files, ring) if ring else (read_vector(path)[0] for path in files)
    output = result.chosen_output(args, files, ring)
    on: Simulator = "system" if args.system else "otbnsim"
    product = multiply(a, b, args.image or DEFAULT_METHOD, on, ring=ring or DEFAULT_RING)
    title, amounts, thesis = _report(args, ring, product)
    result.show(args, output, title, product, [product.coefficients], amounts, thesis)
    return 0

"""Multiply a matrix of polynomials by a vector on OTBN, and check the product.

A matrix that marks its rows, as a nested list does, must have a column for each polynomial of the
vector. Any other is cut into rows of the vector's length.
"""

import argparse

from kplus.api import matvec
from kplus.api.files.polyfile import read_matvec
from kplus.api.files.reading import check_separate
from kplus.cli.support import result
from kplus.cli.support.arguments import file


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "matrix", type=file, metavar="MATRIX", help="up to 8 x 7 polynomials, row by row"
    )
    parser.add_argument(
        "vector", type=file, metavar="VECTOR", help="up to 7, with coefficients within +-2^19"
    )
    result.add_output(parser)


def run(args: argparse.Namespace) -> int:
    check_separate([args.matrix, args.vector])
    matrix, vector = read_matvec(args.matrix, args.vector)
    output = result.chosen_output(args, [args.matrix, args.vector])
    product = matvec(matrix, vector)
    shape = f"{len(matrix)} x {len(vector)}"
    title = f"matvec, {shape}: OTBN's cycles on otbnsim, without host transfers"
    result.show(args, output, title, product, product.coefficients, product.amounts, {})
    return 0

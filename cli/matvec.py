"""Multiply a matrix of polynomials by a vector on OTBN, and check the product.

A matrix that marks its rows, as a nested list does, must have a column for each polynomial of the
vector. Any other is cut into rows of the vector's length.
"""

import argparse
from pathlib import Path

from kplus.api.files.polyfile import read_matrix, read_polys
from kplus.api.files.reading import check_separate
from kplus.bench.figure import Figure
from kplus.bench.otbn import cycles_by_step
from kplus.checks.kernel import confirm
from kplus.checks.kernels.matvec import matvec, schoolbook_matvec
from kplus.cli.support import result
from kplus.gen.dilithium.firmware import centred
from kplus.gen.errors import KplusError
from kplus.gen.polymul import MATVEC_COLUMNS, MATVEC_ROWS, VECTOR_BOUND
from kplus.simulators.otbnsim import Otbnsim


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "matrix", type=Path, metavar="MATRIX", help="up to 8 x 7 polynomials, row by row"
    )
    parser.add_argument(
        "vector", type=Path, metavar="VECTOR", help="up to 7, with coefficients within +-2^19"
    )
    result.add_output(parser)


def run(args: argparse.Namespace) -> int:
    check_separate([args.matrix, args.vector])
    entries, row_lengths = read_matrix(args.matrix, MATVEC_ROWS * MATVEC_COLUMNS)
    vector = [
        list(map(centred, poly)) for poly in read_polys(args.vector, MATVEC_COLUMNS, VECTOR_BOUND)
    ]
    for number, length in enumerate(row_lengths, 1):
        if length != len(vector):
            raise KplusError(
                f"{args.matrix}: the shapes do not match: row {number} has {length} column(s), "
                f"but the vector in {args.vector} has length {len(vector)}"
            )
    rows, rest = divmod(len(entries), len(vector))
    if rest or rows > MATVEC_ROWS:
        raise KplusError(
            f"{args.matrix}: {len(entries)} polynomials are not 1 to {MATVEC_ROWS} rows "
            f"of {len(vector)}, the length of {args.vector}"
        )
    output = result.chosen_output(args, [args.matrix, args.vector])
    operands = [entries[i : i + len(vector)] for i in range(0, len(entries), len(vector))], vector
    machine = Otbnsim()
    product = matvec(machine, operands)
    confirm(product == schoolbook_matvec(operands), "matvec")
    steps = cycles_by_step(machine.image, machine.runs)
    figure = Figure(
        sum(steps.values()), steps, {"runs": len(machine.runs), "words moved": machine.words_moved}
    )
    title = f"matvec, {rows} x {len(vector)}: OTBN's cycles on otbnsim, without host transfers"
    result.show(args, output, title, product, product, figure, {})
    return 0

"""Run Wycheproof and ACVP files for ML-DSA and ML-KEM on the native build, with the OTBN model.

An ACVP prompt needs the file of its expected results too, in any order.
"""

import argparse

from tqdm import tqdm

from kplus.checks import vectors
from kplus.checks.parallel import progress
from kplus.checks.vector_files import FILE_CASES, FILE_MIB, TOTAL_MIB, read_cases
from kplus.cli.support.arguments import file
from kplus.cli.support.schemes import add_backend
from kplus.simulators.artefacts import native_firmware
from kplus.simulators.target import Target


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=file,
        metavar="FILE",
        help=f"JSON, which may be compressed, of up to {FILE_MIB} MiB and {FILE_CASES:,} cases; "
        f"{TOTAL_MIB} MiB in all",
    )
    add_backend(parser)


def run(args: argparse.Namespace) -> int:
    cases = read_cases(args.files)
    failed = 0
    with Target(native_firmware()) as target:
        for case in progress(cases, "vectors"):
            if why := vectors.failure(case, target, args.backend):
                tqdm.write(f"{case.name}: {why}")
                failed += 1
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed else 0

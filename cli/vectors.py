"""Run Wycheproof and ACVP files for ML-DSA on the native build, with the OTBN model."""

import argparse
from pathlib import Path

from tqdm import tqdm

from kplus.bench import vectors
from kplus.bench.parallel import progress
from kplus.cli.support.files import check_separate
from kplus.cli.support.signing import add_backend
from kplus.toolchain.api import Mldsa
from kplus.toolchain.compiler import build_native
from kplus.toolchain.target import Target


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    add_backend(parser)


def run(args: argparse.Namespace) -> int:
    check_separate(args.files)
    cases = [case for file in args.files for case in vectors.read_cases(file)]
    failed = 0
    with Target(build_native()) as target:
        for case in progress(cases, "vectors"):
            if why := vectors.failure(case, Mldsa(target, case.level, args.backend)):
                tqdm.write(f"{case.name}: {why}")
                failed += 1
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed else 0

"""Run Wycheproof and ACVP files for ML-DSA on the native build, with the OTBN model."""

import argparse
from pathlib import Path

from tqdm import tqdm

from kplus.api.calls import Scheme
from kplus.api.files.reading import MIB, check_separate, read_whole
from kplus.checks import vectors
from kplus.checks.parallel import progress
from kplus.checks.vector_files import Case, parse_cases
from kplus.cli.support.signing import add_backend
from kplus.gen.errors import KplusError
from kplus.simulators.artefacts import native_firmware
from kplus.simulators.target import Target

FILE_MIB = 64
TOTAL_MIB = 256
FILE_CASES = 100_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help=f"JSON of up to {FILE_MIB} MiB and {FILE_CASES:,} cases; {TOTAL_MIB} MiB in all",
    )
    add_backend(parser)


def _read(paths: list[Path]) -> list[Case]:
    """Every file is read before any case runs, so that a refusal comes quickly."""
    check_separate(paths)
    contents, total = [], 0
    for path in paths:
        contents.append(read_whole(path, FILE_MIB))
        total += len(contents[-1])
        if total > TOTAL_MIB * MIB:
            raise KplusError(f"{path}: takes the files past the limit of {TOTAL_MIB} MiB in all")
    return [
        case
        for path, data in zip(paths, contents, strict=True)
        for case in parse_cases(str(path), data, FILE_CASES)
    ]


def run(args: argparse.Namespace) -> int:
    cases = _read(args.files)
    failed = 0
    with Target(native_firmware()) as target:
        for case in progress(cases, "vectors"):
            if why := vectors.failure(case, Scheme(target, case.level, args.backend)):
                tqdm.write(f"{case.name}: {why}")
                failed += 1
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed else 0

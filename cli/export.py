"""Write the bundle: images, plain assembly, the C library, an example and a BUILD file."""

import argparse
import sys
from pathlib import Path

from kplus.api import export


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("directory", type=Path, metavar="DIR")
    parser.add_argument("--force", action="store_true", help="replace files that differ")


def run(args: argparse.Namespace) -> int:
    files = export(args.directory, force=args.force)
    print(f"Wrote {len(files)} files to {args.directory}")
    for stray in sorted(set(args.directory.glob("host/**/*.c")) - set(files)):
        print(
            f"kplus: {stray} is not part of this bundle, but would be compiled with it; "
            "remove it unless it is yours",
            file=sys.stderr,
        )
    return 0

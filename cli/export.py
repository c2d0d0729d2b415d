"""Write the bundle: images, plain assembly, the C library, examples and a BUILD file."""

import argparse
import sys

from kplus.api import export
from kplus.cli.support import rings
from kplus.cli.support.arguments import file


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("directory", type=file, metavar="DIR")
    parser.add_argument("--force", action="store_true", help="replace files that differ")
    rings.add_ring(parser, exports=True)


def run(args: argparse.Namespace) -> int:
    files = export(args.directory, force=args.force, rings=rings.chosen_rings(args))
    print(f"Wrote {len(files)} files to {args.directory}")
    for stray in sorted(set(args.directory.glob("host/**/*.c")) - set(files)):
        advice = (
            "if another version of kplus wrote that ring, export it again"
            if stray.match("host/ring_*.c")
            else "remove it unless it is yours"
        )
        print(
            f"kplus: {stray} is not part of this bundle, but would be compiled with it; {advice}",
            file=sys.stderr,
        )
    return 0

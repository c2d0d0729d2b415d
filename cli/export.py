"""Write the bundle: images, plain assembly, the C library, an example and a BUILD file."""

import argparse
import tempfile
from pathlib import Path

from kplus.gen.errors import KplusError
from kplus.toolchain.bundle import write_bundle
from kplus.toolchain.tools import copy_tree


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("directory", type=Path, metavar="DIR")
    parser.add_argument("--force", action="store_true", help="replace files that differ")


def run(args: argparse.Namespace) -> int:
    if args.directory.exists() and not args.directory.is_dir():
        raise KplusError(f"{args.directory}: exists, and is not a directory")
    with tempfile.TemporaryDirectory() as scratch:
        write_bundle(Path(scratch))
        files = sorted(file for file in Path(scratch).rglob("*") if file.is_file())
        for file in files:
            old = args.directory / file.relative_to(scratch)
            if not args.force and old.exists() and old.read_bytes() != file.read_bytes():
                raise KplusError(
                    f"{old}: exists and differs, so nothing was written; --force replaces it"
                )
        copy_tree(Path(scratch), args.directory)
    print(f"Wrote {len(files)} files to {args.directory}")
    return 0

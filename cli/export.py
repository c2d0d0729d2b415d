"""Write the bundle: images, plain assembly, the C library, an example and a BUILD file."""

import argparse
import contextlib
import os
import tempfile
from pathlib import Path

from kplus.api.files.output import Kind, Output
from kplus.api.files.saving import save
from kplus.gen.errors import KplusError
from kplus.toolchain.bundle import write_bundle


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("directory", type=Path, metavar="DIR")
    parser.add_argument("--force", action="store_true", help="replace files that differ")


def _bundle() -> dict[Path, bytes]:
    """The contents by relative path."""
    with tempfile.TemporaryDirectory() as scratch:
        write_bundle(Path(scratch))
        files = sorted(file for file in Path(scratch).rglob("*") if file.is_file())
        return {file.relative_to(scratch): file.read_bytes() for file in files}


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def _make_folder(folder: Path, undo: contextlib.ExitStack) -> None:
    """Makes its parents too, and follows a link whose target does not exist yet."""
    target = Path(os.path.realpath(folder))
    for step in [*reversed(target.parents), target]:
        if not step.exists():
            step.mkdir()
            undo.callback(step.rmdir)
        elif not step.is_dir():
            raise KplusError(f"{step}: exists, and is not a directory")


def run(args: argparse.Namespace) -> int:
    kind = Kind(
        lambda _: bool(args.force),
        "exists and differs, so nothing was written; --force replaces it",
        streams=False,
    )
    with contextlib.ExitStack() as undo:
        _make_folder(args.directory, undo)
        files = {args.directory / name: data for name, data in _bundle().items()}
        changed = {path: data for path, data in files.items() if not _holds(path, data)}
        for path in changed:
            _make_folder(path.parent, undo)
        save(*((Output(path, kind), data) for path, data in changed.items()))
        undo.pop_all()
    print(f"Wrote {len(files)} files to {args.directory}")
    return 0

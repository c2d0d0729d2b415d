"""Writing the bundle into a user's directory, so that nothing there is lost."""

import contextlib
import os
import tempfile
from pathlib import Path

from kplus.api import arguments
from kplus.api.arguments import PathName
from kplus.api.files.output import Kind, Output
from kplus.api.files.saving import save
from kplus.gen.errors import KplusError
from kplus.toolchain.artefacts import generated_c, image_files
from kplus.toolchain.bundle import write_bundle


def _bundle() -> dict[Path, bytes]:
    """The contents by relative path."""
    with tempfile.TemporaryDirectory() as scratch:
        write_bundle(Path(scratch), image_files(), generated_c())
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


def export(directory: PathName, *, force: bool = False) -> list[Path]:
    """Writes the bundle, and returns its files. If one exists and differs, only `force` does so."""
    folder, force = arguments.path("directory", directory), arguments.flag("force", force)
    kind = Kind(
        lambda _: force,
        "exists and differs, so nothing was written; --force replaces it",
        streams=False,
    )
    with contextlib.ExitStack() as undo:
        _make_folder(folder, undo)
        files = {folder / name: data for name, data in _bundle().items()}
        changed = {path: data for path, data in files.items() if not _holds(path, data)}
        for path in changed:
            _make_folder(path.parent, undo)
        save(*((Output(path, kind), data) for path, data in changed.items()))
        undo.pop_all()
    return list(files)

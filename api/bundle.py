"""Writing the bundle into a user's directory, so that nothing there is lost."""

import contextlib
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

from kplus.api import arguments
from kplus.api.arguments import PathName
from kplus.api.files.output import Kind, Output
from kplus.api.files.saving import save
from kplus.api.rings import chosen_ring
from kplus.gen.errors import KplusError
from kplus.gen.rings.description import Description
from kplus.gen.rings.plan import RingPlan
from kplus.toolchain.artefacts import generated_c, image_files, ring_folder
from kplus.toolchain.bundle import write_bundle
from kplus.toolchain.inputs import STANDARD

_MOST_RINGS = 100


def _bundle(rings: Sequence[Description]) -> dict[Path, bytes]:
    """The contents by relative path."""
    with tempfile.TemporaryDirectory() as scratch:
        write_bundle(Path(scratch), image_files(), generated_c(), list(map(ring_folder, rings)))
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


def _descriptions(rings: object) -> list[Description]:
    """Each once. Dilithium's ring is in every bundle."""
    plans = map(chosen_ring, arguments.items("rings", rings, "rings", 0, _MOST_RINGS))
    by_name: dict[str, Description] = {}
    for plan in filter(None, plans):
        if by_name.setdefault(plan.name, plan.description) != plan.description:
            raise KplusError(f"two different rings have the name {plan.name}")
    return list(by_name.values())


def export(
    directory: PathName, *, force: bool = False, rings: Sequence[str | RingPlan] = ()
) -> list[Path]:
    """Writes the bundle, and returns its files. If one exists and differs, only `force` does so.

    Each of `rings` adds its image, its C source and its header.
    """
    folder, force = arguments.path("directory", directory), arguments.flag("force", force)
    if folder == STANDARD:
        raise KplusError("the bundle is a directory, and cannot go to standard output")
    descriptions = _descriptions(rings)
    kind = Kind(
        lambda _: force,
        "exists and differs, so nothing was written; --force replaces it",
        streams=False,
    )
    with contextlib.ExitStack() as undo:
        _make_folder(folder, undo)
        files = {folder / name: data for name, data in _bundle(descriptions).items()}
        changed = {path: data for path, data in files.items() if not _holds(path, data)}
        for path in changed:
            _make_folder(path.parent, undo)
        save(*((Output(path, kind), data) for path, data in changed.items()))
        undo.pop_all()
    return list(files)

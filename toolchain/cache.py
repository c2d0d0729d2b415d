"""Built artefacts, stored under a digest of what they were built from.

An entry is a folder NAME-DIGEST. It holds `files/`, which is all that callers see, and a manifest
of those files. An entry that differs from its manifest is never used.

A Bazel action is this same code with KPLUS_CACHE set to the action's output. Whatever depends on
the action finds that directory in KPLUS_PREBUILT.
"""

import ast
import fcntl
import functools
import hashlib
import importlib.metadata
import inspect
import json
import os
import platform
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from kplus.gen.errors import KplusError
from kplus.toolchain.tools import ROOT

Input = Path | str | bytes

# The Python packages that the builds use. Every key covers all of their versions.
PACKAGES = (
    *("Jinja2", "mpmath", "pyelftools", "PyYAML", "sympy"),
    *("pythondata-cpu-ibex", "pythondata-misc-opentitan"),
)


@functools.cache
def python_versions() -> str:
    packages = (f"{name} {importlib.metadata.version(name)}" for name in PACKAGES)
    return ", ".join([platform.python_version(), *packages])


@functools.cache
def _imported_files(file: Path) -> list[Path]:
    """The modules of kplus that a Python file imports at its top level."""
    names: list[str] = []
    for node in ast.parse(file.read_bytes()).body:
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)]
    parts = (name.split(".")[1:] for name in names if name.startswith("kplus."))
    files = (ROOT.joinpath(*path).with_suffix(".py") for path in parts)
    return [file for file in files if file.is_file()]


def _code(build: Callable[[Path], object]) -> list[Path]:
    """The file that defines `build`, and all of kplus that it imports, directly or not."""
    files = [Path(inspect.getfile(build))]
    for file in files:  # The list grows as it is read.
        files += [module for module in _imported_files(file) if module not in files]
    return files


def _digest(item: Input) -> str:
    if not isinstance(item, Path):
        data = item.encode() if isinstance(item, str) else item
    elif item.is_dir():
        children = (child for child in sorted(item.iterdir()) if child.name != "__pycache__")
        data = json.dumps({child.name: _digest(child) for child in children}).encode()
    else:
        data = item.read_bytes()
    return hashlib.sha256(data).hexdigest()


def _key(inputs: Sequence[Input]) -> str:
    return _digest("".join(map(_digest, inputs)))[:20]


def _contents(files: Path) -> dict[str, str]:
    """The digest of each file under a folder, and "" for anything else that is there."""
    return {
        str(path.relative_to(files)): _digest(path) if path.is_file() else ""
        for path in sorted(files.rglob("*"))
    }


def _write_manifest(entry: Path) -> None:
    contents = _contents(entry / "files")
    programs = [name for name in contents if os.access(entry / "files" / name, os.X_OK)]
    manifest = {"entry": entry.name, "contents": contents, "executable": programs}
    (entry / "manifest.json").write_text(json.dumps(manifest))


def _is_intact(entry: Path) -> bool:
    """Links are followed, and a gained execute bit is no damage: Bazel's outputs have both."""
    try:
        manifest = json.loads((entry / "manifest.json").read_bytes())
        return (
            manifest["entry"] == entry.name
            and manifest["contents"] == _contents(entry / "files")
            and all(os.access(entry / "files" / name, os.X_OK) for name in manifest["executable"])
        )
    except (OSError, ValueError, KeyError, TypeError):
        return False


def _prebuilt_folders() -> Iterator[Path]:
    for folder in filter(None, os.environ.get("KPLUS_PREBUILT", "").split(os.pathsep)):
        yield Path(folder).absolute()


def _replace(entry: Path, fill: Callable[[Path], None]) -> None:
    """Builds an entry out of sight, then renames it into the place of whatever is there."""
    with tempfile.TemporaryDirectory(dir=entry.parent, prefix=".build-") as scratch:
        fresh = Path(scratch, entry.name)
        (fresh / "files").mkdir(parents=True)
        fill(fresh / "files")
        _write_manifest(fresh)
        if entry.is_dir() and not entry.is_symlink():
            entry.chmod(0o700)  # A folder must be writable to move to another parent.
        if os.path.lexists(entry):
            entry.rename(Path(scratch, "damaged"))
        fresh.rename(entry)


def cached(name: str, inputs: Iterable[Input], build: Callable[[Path], object]) -> Path:
    """The directory that `build` fills, built only if no intact entry had the same inputs.

    A Path stands for its contents (a directory for all that it holds), not for its location.
    `inputs` must cover the data that `build` reads and the version of each program that it runs.
    Its Python code and the versions of PACKAGES are added here.

    `build` works in a temporary directory, so what it writes must not refer to that.
    """
    everything = [python_versions(), *_code(build), *inputs]
    key = _key(everything)
    home = Path(os.environ.get("KPLUS_CACHE") or Path.home() / ".cache/kplus").absolute()
    for folder in (*_prebuilt_folders(), home):
        if _is_intact(folder / f"{name}-{key}"):
            return folder / f"{name}-{key}/files"

    def fill(files: Path) -> None:
        build(files)
        if _key(everything) != key:
            raise KplusError(f"the inputs of {name} changed while it was being built; try again")

    entry = home / f"{name}-{key}"
    home.mkdir(parents=True, exist_ok=True)
    with (home / f".{entry.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not _is_intact(entry):  # Another process may have built it in the meantime.
            _replace(entry, fill)
    return entry / "files"

"""A memo over the build steps, for use without Bazel.

An entry is a folder NAME-DIGEST, where the digest covers what the step was given. It holds
`files/`, which the step wrote, and a manifest of those. An entry that differs from its manifest is
never used.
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
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from kplus.gen.errors import KplusError
from kplus.toolchain.tools import ROOT

Input = Path | str | bytes

# The Python packages that the builds use. Every key covers all of their versions.
PACKAGES = (
    *("Jinja2", "mpmath", "pyelftools", "PyYAML", "sympy", "webencodings"),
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


def _code(step: Callable[..., object]) -> list[Path]:
    """The file that defines `step`, and all of kplus that it imports, directly or not."""
    files = [Path(inspect.getfile(step.func if isinstance(step, functools.partial) else step))]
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


def fingerprint(inputs: Iterable[Input]) -> str:
    """One digest of them all, in which a path stands for its contents."""
    return _digest("".join(map(_digest, inputs)))


def _key(reads: Sequence[Input], arguments: Mapping[str, object]) -> str:
    given = json.dumps(arguments, sort_keys=True, default=lambda path: [path.name, _digest(path)])
    return fingerprint([given, *reads])[:20]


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
    try:
        manifest = json.loads((entry / "manifest.json").read_bytes())
        return (
            manifest["entry"] == entry.name
            and manifest["contents"] == _contents(entry / "files")
            and all(os.access(entry / "files" / name, os.X_OK) for name in manifest["executable"])
        )
    except (OSError, ValueError, KeyError, TypeError):
        return False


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


def memo(
    step: Callable[..., object], name: str, reads: Iterable[Input], **arguments: object
) -> Path:
    """The file or folder `name`, which `step(out, **arguments)` writes unless the cache has it.

    A path stands for its name and its contents, not for its place. `reads` has all that the step
    depends on besides these arguments: the other files that it reads, and the version of each
    program that it runs. Its Python code and the versions of PACKAGES are added here.

    The step works in a temporary directory, so what it writes must not refer to that.
    """
    reads = [python_versions(), *_code(step), *reads]
    key = _key(reads, arguments)
    home = Path(os.environ.get("KPLUS_CACHE") or Path.home() / ".cache/kplus").absolute()
    entry = home / f"{name}-{key}"

    def fill(files: Path) -> None:
        step(files / name, **arguments)
        if _key(reads, arguments) != key:
            raise KplusError(f"the inputs of {name} changed while it was being built; try again")

    if not _is_intact(entry):
        home.mkdir(parents=True, exist_ok=True)
        with (home / f".{entry.name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not _is_intact(entry):  # Another process may have built it in the meantime.
                _replace(entry, fill)
    return entry / "files" / name

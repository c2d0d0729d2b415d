"""Built artefacts, stored under a digest of what they were built from.

A Bazel action is this same code with KPLUS_CACHE set to the action's output. Whatever depends on
the action finds that directory in KPLUS_PREBUILT.
"""

import fcntl
import hashlib
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

Input = Path | str | bytes


def _chunks(item: Input) -> Iterator[bytes]:
    if not isinstance(item, Path):
        yield item.encode() if isinstance(item, str) else item
    elif item.is_dir():
        for child in sorted(item.iterdir()):
            if child.name != "__pycache__":
                yield child.name.encode()
                yield from _chunks(child)
    else:
        yield item.read_bytes()


def cached(name: str, inputs: Iterable[Input], build: Callable[[Path], object]) -> Path:
    """The directory that `build` fills, built only if no earlier call had the same inputs.

    A Path stands for its contents (a directory for all that it holds), not for its location.
    `build` works in a temporary directory, so what it writes must not refer to that.
    """
    digest = hashlib.sha256()
    for item in inputs:
        for chunk in _chunks(item):
            digest.update(len(chunk).to_bytes(8, "little") + chunk)
    entry = f"{name}-{digest.hexdigest()[:20]}"

    for prebuilt in filter(None, os.environ.get("KPLUS_PREBUILT", "").split(os.pathsep)):
        if Path(prebuilt, entry).is_dir():
            return Path(prebuilt, entry).absolute()

    home = Path(os.environ.get("KPLUS_CACHE") or Path.home() / ".cache/kplus").absolute()
    target = home / entry
    if not target.is_dir():
        home.mkdir(parents=True, exist_ok=True)
        with (home / f".{entry}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not target.is_dir():
                with tempfile.TemporaryDirectory(dir=home, prefix=".build-") as scratch:
                    work = Path(scratch, entry)
                    work.mkdir()
                    build(work)
                    work.rename(target)
    return target

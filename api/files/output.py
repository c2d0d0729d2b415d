"""Where a result may go. No command replaces a file that it does not recognise."""

import fcntl
import os
import stat
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from kplus.gen.errors import KplusError
from kplus.toolchain.inputs import STANDARD

_STANDARD_OUTPUTS = (1, 2)


class Kind(NamedTuple):
    """A kind of output."""

    # Whether a file that is not empty may be replaced. A KplusError from reading it means no.
    replaces: Callable[[Path], bool]
    refusal: str  # What to say of a file that may not.
    streams: bool = True  # Whether a path may also name a pipe, a device or an open descriptor.
    secret: bool = False  # Whether its file is its owner's alone.


class File(NamedTuple):
    """A regular file, with every link followed, and its status if it exists."""

    path: Path
    old: os.stat_result | None


# One of this process's descriptors, or the path of a pipe or a character device.
Stream = int | Path


def _status(place: Path | int) -> os.stat_result | None:
    try:
        return os.fstat(place) if isinstance(place, int) else place.stat()
    except OSError:
        return None


def _same(status: os.stat_result, place: Path | int) -> bool:
    other = _status(place)
    return other is not None and os.path.samestat(status, other)


def _names_a_descriptor(path: Path) -> bool:
    folder = os.path.realpath(path.parent)
    return any(folder == os.path.realpath(f"/proc/{name}/fd") for name in ("self", "thread-self"))


def _descriptor(path: Path, status: os.stat_result) -> int | None:
    """The descriptor that `path` names, as /dev/fd/3 does, or the standard output that it is."""
    if path == STANDARD:
        return 1
    while path.is_symlink():
        if _names_a_descriptor(path):
            return int(path.name)
        path = path.parent / path.readlink()
    return next((number for number in _STANDARD_OUTPUTS if _same(status, number)), None)


@dataclass(frozen=True)
class Output:
    """Making one checks the place, so make it before the work. `save` checks again."""

    path: Path
    kind: Kind
    inputs: Sequence[Path] = ()

    def __post_init__(self) -> None:
        self.place()

    @property
    def is_standard(self) -> bool:
        """Whether it goes to standard output, under any name."""
        if self.path == STANDARD:
            return True
        status = _status(self.path)
        return status is not None and _descriptor(self.path, status) == 1

    def shares_with(self, other: "Output") -> bool:
        """Whether both would go to one file, pipe or device."""
        if isinstance(place := self.place(), File) and isinstance(others := other.place(), File):
            return place.path == others.path
        own, theirs = (1 if x.path == STANDARD else x.path for x in (self, other))
        return (status := _status(own)) is not None and _same(status, theirs)

    def place(self) -> File | Stream:
        """Where the bytes would go now. Refuses a place that cannot, or must not, be written."""
        try:
            status = os.fstat(1) if self.path == STANDARD else self.path.stat()
        except FileNotFoundError:
            return self._new_file()
        if stat.S_ISDIR(status.st_mode):
            raise self._refusal("is a directory")
        # A terminal or a socket keeps what is read apart from what is written.
        two_way = stat.S_ISCHR(status.st_mode) or stat.S_ISSOCK(status.st_mode)
        inputs = (0 if path == STANDARD else path for path in self.inputs)
        if not two_way and any(_same(status, place) for place in inputs):
            raise self._refusal("is also an input, and would be lost")
        descriptor = _descriptor(self.path, status)
        if descriptor is None and stat.S_ISREG(status.st_mode):
            return self._old_file(status)
        return self._stream(status, descriptor)

    def _refusal(self, cause: str) -> KplusError:
        return KplusError(f"{self.path}: {cause}")

    def _check_folder(self, folder: Path) -> None:
        if not folder.is_dir():
            raise self._refusal(f"there is no directory {folder}")
        if not os.access(folder, os.W_OK | os.X_OK):
            raise self._refusal(f"cannot make a file in the directory {folder}")

    def _new_file(self) -> File:
        path = self.path
        while path.is_symlink():  # A link to a file that does not exist yet.
            path = path.parent / path.readlink()
        if _names_a_descriptor(path):
            raise self._refusal("is not open")
        self._check_folder(path.parent)
        return File(path.resolve(), None)

    def _old_file(self, status: os.stat_result) -> File:
        path = self.path.resolve()
        try:
            replaceable = status.st_size == 0 or self.kind.replaces(path)
        except KplusError:
            replaceable = False
        if not replaceable:
            raise self._refusal(self.kind.refusal)
        # A rename would ignore the file's permissions, and root passes the test of access.
        if not status.st_mode & 0o222 or not os.access(path, os.W_OK):
            raise self._refusal("is read-only")
        self._check_folder(path.parent)
        return File(path, status)

    def _stream(self, status: os.stat_result, descriptor: int | None) -> Stream:
        if not self.kind.streams and self.path != STANDARD:
            raise self._refusal("is a pipe, a device or an open stream; this output needs a file")
        if descriptor is not None:
            if fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY:
                raise self._refusal("is open only for reading")
            return descriptor
        if not stat.S_ISFIFO(status.st_mode) and not stat.S_ISCHR(status.st_mode):
            raise self._refusal("is not a file, a pipe or a character device")
        if not os.access(self.path, os.W_OK):
            raise self._refusal("is read-only")
        return self.path

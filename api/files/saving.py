"""Writing results so that a failure, such as a full disk, leaves the old files and no others."""

import contextlib
import errno
import os
import secrets
import stat
import sys
from collections.abc import Iterator
from pathlib import Path

from kplus.api.files.output import File, Output, Stream
from kplus.gen.errors import KplusError


@contextlib.contextmanager
def _named(output: Output) -> Iterator[None]:
    """An error names the user's path, not a temporary file."""
    try:
        yield
    except OSError as error:
        error.filename = output.path
        raise


def _write_draft(file: File, data: bytes, secret: bool, cleanup: contextlib.ExitStack) -> Path:
    """A temporary file beside `file`, complete on the disk, with the permissions it should have."""
    draft = file.path.with_name(f".kplus-{secrets.token_hex(8)}")
    mode = 0o600 if secret or file.old else 0o666  # The umask narrows it.
    descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
    cleanup.callback(draft.unlink, missing_ok=True)
    with os.fdopen(descriptor, "wb") as stream:
        if file.old and not secret:
            # Only root can keep another's ownership, but any member can keep the group.
            for owner, group in ((-1, file.old.st_gid), (file.old.st_uid, -1)):
                with contextlib.suppress(OSError):
                    os.fchown(descriptor, owner, group)
            os.fchmod(descriptor, file.old.st_mode & 0o777)
        stream.write(data)
        stream.flush()
        os.fsync(descriptor)
    return draft


def _create(draft: Path, path: Path) -> None:
    """Unlike a rename, a link fails if another process has just taken the name."""
    try:
        path.hardlink_to(draft)
    except OSError as error:
        if error.errno not in (errno.EPERM, errno.ENOTSUP):
            raise
        draft.replace(path)  # A file system without links, such as FAT.


def _make_empty(path: Path, mode: int) -> None:
    os.truncate(path, 0)
    path.chmod(mode)


def _install(draft: Path, file: File, undo: contextlib.ExitStack) -> None:
    if file.old is None:
        _create(draft, file.path)
        undo.callback(file.path.unlink)
    else:
        draft.replace(file.path)
        if file.old.st_size == 0:
            undo.callback(_make_empty, file.path, stat.S_IMODE(file.old.st_mode))


def _sync_folder(folder: Path) -> None:
    """Makes new names last through a power cut, where the directory and its file system allow."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _send(stream: Stream, data: bytes, secret: bool) -> None:
    """A descriptor is not opened again, so it keeps its position and whether it appends."""
    sys.stdout.flush()
    sys.stderr.flush()
    borrowed = isinstance(stream, int)
    descriptor = stream if isinstance(stream, int) else os.open(stream, os.O_WRONLY | os.O_NOCTTY)
    with os.fdopen(descriptor, "wb", closefd=not borrowed) as opened:
        if secret and stat.S_ISREG(os.fstat(descriptor).st_mode):
            os.fchmod(descriptor, 0o600)  # The shell has made this file, with any permissions.
        opened.write(data)


def save(*results: tuple[Output, bytes]) -> None:
    """Writes each file under a temporary name, and only then gives them their names, in order.

    If a name cannot be given, or a stream fails, the files that were new or empty are so again.
    """
    with contextlib.ExitStack() as cleanup, contextlib.ExitStack() as undo:
        drafts, streams = [], []
        for output, data in results:
            place = output.place()
            if isinstance(place, File):
                with _named(output):
                    draft = _write_draft(place, data, output.kind.secret, cleanup)
                drafts.append((output, place.path, draft))
            else:
                streams.append((output, place, data))
        for output, path, draft in drafts:
            # A slow disk gives another process time to put something there.
            place = output.place()
            if not isinstance(place, File) or place.path != path:
                raise KplusError(f"{output.path}: changed while it was being written")
            with _named(output):
                _install(draft, place, undo)
        for output, stream, data in streams:
            with _named(output):
                _send(stream, data, output.kind.secret)
        undo.pop_all()
    for folder in {path.parent for _, path, _ in drafts}:
        _sync_folder(folder)

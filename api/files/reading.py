"""Keeping a command's inputs from reading the same stream."""

import os
import stat
from collections.abc import Hashable, Iterable
from pathlib import Path

from kplus.gen.errors import KplusError
from kplus.toolchain.inputs import STANDARD, status_of


def _is_controlling_terminal(path: Path) -> bool:
    flags = os.O_RDONLY | os.O_NOCTTY | os.O_NONBLOCK
    descriptor = os.dup(0) if path == STANDARD else os.open(path, flags)
    try:
        os.tcgetpgrp(descriptor)
    except OSError:
        return False
    finally:
        os.close(descriptor)
    return True


def _stream(path: Path) -> Hashable:
    """What a read of `path` uses up, or None if every read gives the same bytes."""
    status = status_of(path)
    if stat.S_ISFIFO(status.st_mode) or stat.S_ISSOCK(status.st_mode):
        return status.st_dev, status.st_ino
    if stat.S_ISCHR(status.st_mode) and not os.path.samestat(status, Path(os.devnull).stat()):
        # /dev/tty is this terminal too, under a device number of its own.
        return "controlling terminal" if _is_controlling_terminal(path) else status.st_rdev
    return STANDARD if path == STANDARD else None


def check_separate(inputs: Iterable[Path]) -> None:
    """Call before any read: of two inputs on one stream, the first would take all the bytes."""
    readers: dict[Hashable, Path] = {}
    for path in inputs:
        if (stream := _stream(path)) is None:
            continue
        if stream in readers:
            raise KplusError(
                f"{readers[stream]} and {path} are the same pipe, socket or device, "
                "which can be read only once; put one of the inputs in a file"
            )
        readers[stream] = path

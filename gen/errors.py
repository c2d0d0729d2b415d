"""The error that users are meant to read."""

import contextlib
from collections.abc import Iterator


class KplusError(Exception):
    """A refusal with its cause. The command line prints it and exits with status 2."""


@contextlib.contextmanager
def concerning(name: object) -> Iterator[None]:
    """Puts a name, such as a file's, before the message of a KplusError."""
    try:
        yield
    except KplusError as error:
        raise KplusError(f"{name}: {error}") from None

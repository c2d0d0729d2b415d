"""The error that users are meant to read."""


class KplusError(Exception):
    """A refusal with its cause. The command line prints it and exits with status 2."""

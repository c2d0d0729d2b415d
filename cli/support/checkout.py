"""The source checkout, for the commands that work on it."""

from pathlib import Path

from kplus.gen.errors import KplusError

_ROOT = Path(__file__).resolve().parents[2]


def in_checkout() -> bool:
    return (_ROOT / "WORKSPACE").exists()


def checkout() -> Path:
    if not in_checkout():
        raise KplusError("this needs a checkout of kplus: run ./kplus there")
    return _ROOT

"""The source checkout, for the commands that work on it."""

from pathlib import Path

from kplus.gen.errors import KplusError


def checkout() -> Path:
    root = Path(__file__).resolve().parents[2]
    if not (root / "pyproject.toml").exists():
        raise KplusError("this needs a checkout of kplus: run ./kplus there")
    return root

"""The launcher takes the Pythons that pyproject.toml states, and installs nothing for another."""

import os
import shutil
import subprocess
import tomllib

import pytest
from packaging.specifiers import SpecifierSet

from kplus.cli.support.checkout import checkout

PROJECT = tomllib.loads((checkout() / "pyproject.toml").read_text())["project"]
PYTHONS = [*(("CPython", f"3.{minor}.1") for minor in (1, *range(9, 17))), ("PyPy", "3.11.1")]


@pytest.mark.parametrize(("kind", "version"), PYTHONS)
def test_the_range_of_pythons(tmp_path, kind, version):
    for name in ("kplus", "pyproject.toml"):
        shutil.copy(checkout() / name, tmp_path)
    # It answers any question with its version, and stops the launcher at the first real task.
    (tmp_path / "python3").write_text(
        f'#!/bin/sh\n[ "$1" = -c ] || exit 42\necho {kind} {version}\n'
    )
    (tmp_path / "python3").chmod(0o755)
    env = {**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    done = subprocess.run([tmp_path / "kplus", "params"], env=env, capture_output=True, text=True)
    if kind == "CPython" and version in SpecifierSet(PROJECT["requires-python"]):
        assert done.returncode == 42
    else:
        assert (done.returncode, (tmp_path / ".venv").exists()) == (2, False)
        assert f"3.11 to 3.14 is needed, and python3 is {kind} {version}" in done.stderr

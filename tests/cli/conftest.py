import os
import subprocess
import sys

import pytest

from kplus.toolchain.tools import ROOT


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """Runs a shell script in an empty directory, where `kplus` starts a process of its own."""
    monkeypatch.chdir(tmp_path)
    command = f'kplus() {{ "{sys.executable}" -P -m kplus.cli.support.main "$@"; }}\n'
    env = {**os.environ, "PYTHONPATH": str(ROOT.parent), "EXAMPLES": str(ROOT / "examples")}

    def run(script, **options):
        return subprocess.run(
            ["sh", "-c", command + script], env=env, capture_output=True, timeout=600, **options
        )

    return run

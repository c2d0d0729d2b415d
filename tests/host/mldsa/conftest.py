from pathlib import Path

import pytest

from kplus.simulators.target import Target
from kplus.toolchain.compiler import build_native


@pytest.fixture
def probe():
    """The sanitized native build, with probe.c's ways into its internals."""
    with Target(build_native("sanitized", (Path(__file__).with_name("probe.c"),))) as target:
        yield target

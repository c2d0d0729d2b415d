from pathlib import Path

import pytest

from kplus.toolchain.compiler import build_native
from kplus.toolchain.target import Target


@pytest.fixture
def probe():
    """The sanitized native build, with probe.c's ways into its internals."""
    with Target(build_native("sanitized", (Path(__file__).with_name("probe.c"),))) as target:
        yield target

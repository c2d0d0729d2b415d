from pathlib import Path

import pytest

from kplus.simulators.artefacts import link_with_devices
from kplus.simulators.target import Target


@pytest.fixture
def probe():
    """The sanitized native build, with probe.c's ways into its internals."""
    with Target(link_with_devices("sanitized", [Path(__file__).with_name("probe.c")])) as target:
        yield target

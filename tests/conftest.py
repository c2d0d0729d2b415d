import os
from pathlib import Path

import pytest


def pytest_collection_modifyitems(config, items):
    if not os.environ.get("KPLUS_FULL"):
        long = [item for item in items if item.get_closest_marker("full")]
        config.hook.pytest_deselected(items=long)
        items[:] = [item for item in items if item not in long]


@pytest.fixture(scope="session")
def test_data():
    """The folder with vectors/, cases/ and sketches/."""
    if not os.environ.get("KPLUS_TEST_DATA"):
        pytest.skip("KPLUS_TEST_DATA does not name a folder of outside test data")
    return Path(os.environ["KPLUS_TEST_DATA"])


@pytest.fixture(scope="session")
def opentitan():
    """The user's OpenTitan checkout."""
    if not os.environ.get("KPLUS_OPENTITAN"):
        pytest.skip("needs an OpenTitan checkout: ./kplus test --opentitan DIR")
    return Path(os.environ["KPLUS_OPENTITAN"])

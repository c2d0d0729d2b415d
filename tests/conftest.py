import os
from pathlib import Path

import pytest

from kplus.cli.support.main import main
from kplus.simulators.target import EarlGrey, Target
from kplus.toolchain.compiler import build_ibex, build_native
from kplus.toolchain.tools import ROOT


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


@pytest.fixture
def planted(tmp_path):
    """Makes a copy of a file under host/ with a fault, to be linked in place of the original."""

    def plant(name, old, new):
        text = (ROOT / "host" / name).read_text()
        assert old in text
        copy = tmp_path / Path(name).name
        copy.write_text(text.replace(old, new))
        return copy

    return plant


@pytest.fixture
def native():
    """The firmware built natively, under ASan and UBSan."""
    with Target(build_native("sanitized")) as target:
        yield target


@pytest.fixture
def ibex():
    with EarlGrey(build_ibex()) as target:
        yield target


@pytest.fixture(params=[True, False], ids=["errors fatal", "errors recoverable"])
def fatal(request):
    """Whether OTBN's software errors lock it, which is how ROM leaves it."""
    return request.param


@pytest.fixture
def kplus(capfd, tmp_path, monkeypatch):
    """Runs a command in an empty directory, and returns its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return status, *capfd.readouterr()

    return run

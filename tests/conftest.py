"""Each fixture imports what it needs, since under Bazel a suite has only the code that it tests."""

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


@pytest.fixture(scope="session")
def figures():
    """Those that Bazel has measured. Without it, the benchmarks run here."""
    from kplus.bench import suite
    from kplus.toolchain.artefacts import runfile

    if measured := runfile("bench/figures.json"):
        return suite.read_figures(measured)
    return suite.measure(suite.share(quick=not os.environ.get("KPLUS_FULL")))


@pytest.fixture
def planted(tmp_path):
    """Makes a copy of a file under host/ with a fault, as the `replace` of a build."""
    from kplus.toolchain.artefacts import HOST

    def plant(name, old, new):
        text = (HOST / name).read_text()
        assert old in text
        copy = tmp_path / "planted" / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(text.replace(old, new))
        return {name: copy}

    return plant


@pytest.fixture
def native():
    """The firmware built natively, under ASan and UBSan."""
    from kplus.simulators.artefacts import native_firmware
    from kplus.simulators.target import Target

    with Target(native_firmware("sanitized")) as target:
        yield target


@pytest.fixture
def ibex():
    from kplus.simulators.target import EarlGrey
    from kplus.toolchain.artefacts import firmware

    with EarlGrey(firmware()) as target:
        yield target


@pytest.fixture(params=[True, False], ids=["errors fatal", "errors recoverable"])
def fatal(request):
    """Whether OTBN's software errors lock it, which is how ROM leaves it."""
    return request.param


@pytest.fixture
def kplus(capfd, tmp_path, monkeypatch):
    """Runs a command in an empty directory, and returns its status, output and errors."""
    from kplus.cli.support.main import main

    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return status, *capfd.readouterr()

    return run

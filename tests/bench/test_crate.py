"""Getting the peers' crate, with a script in cargo's place so that nothing is downloaded."""

import shutil
import tomllib

import pytest

from kplus.bench.crate import crate_folder
from kplus.toolchain.tools import ToolError

MKDIR, CP = map(shutil.which, ("mkdir", "cp"))


@pytest.fixture
def cargo(tmp_path, monkeypatch):
    """Empties PATH and the cache, and returns a function that installs a script as cargo."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("KPLUS_CACHE", str(tmp_path / "cache"))

    def install(script):
        (tmp_path / "cargo").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "cargo").chmod(0o755)

    return install


# The last argument is where cargo puts the crates. The folder gets the manifest that cargo saw.
WORKING = f"""
for crates; do :; done
{MKDIR} -p "$crates/aws-lc-sys/a/peer" && {CP} Cargo.toml "$crates/aws-lc-sys/a/peer"
"""


def test_the_exact_version_is_asked_for_once(cargo, tmp_path):
    cargo(WORKING)
    folder = crate_folder("a/peer")
    manifest = tomllib.loads((folder / "Cargo.toml").read_text())
    assert manifest["dependencies"]["aws-lc-sys"]["version"] == "=0.48.0"
    assert folder.is_relative_to(tmp_path / "cache")
    (tmp_path / "cargo").unlink()
    assert crate_folder("a/peer") == folder


def test_a_missing_cargo_is_named(cargo, kplus):
    status, _, errors = kplus("bench", "--peers", "mldsa44_keygen_peer")
    assert status == 2
    assert "cargo is not on PATH" in errors


def test_a_failed_download_gives_cargo_s_reason_and_is_tried_again(cargo):
    cargo("echo 'error: no network' >&2; exit 101")
    with pytest.raises(ToolError, match=r"could not get aws-lc-sys 0\.48\.0:\nerror: no network"):
        crate_folder("a/peer")
    cargo(WORKING)
    assert (crate_folder("a/peer") / "Cargo.toml").exists()


def test_a_folder_that_the_crate_lacks_is_named(cargo):
    cargo(WORKING)
    with pytest.raises(ToolError, match="has no folder another/peer"):
        crate_folder("another/peer")


def test_a_peer_is_measured_only_on_request(cargo, kplus):
    status, _, errors = kplus("bench", "*_peer")
    assert status == 2
    assert "needs --peers" in errors

"""A damaged entry is rebuilt. tests/toolchain/test_cache_keys.py checks what the keys cover."""

import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from kplus.gen.errors import KplusError
from kplus.toolchain.artefacts import build_image, firmware, runfile
from kplus.toolchain.cache import memo
from kplus.toolchain.tools import ROOT

WHOLE = {"program": b"#!/bin/sh\n", "folder": None, "folder/data": b"0123456789"}


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("KPLUS_CACHE", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def builds():
    return []


@pytest.fixture
def fetch(home, builds):
    def build(out):
        builds.append(out)
        out = out.parent
        (out / "folder").mkdir()
        (out / "folder/data").write_bytes(WHOLE["folder/data"])
        (out / "program").write_bytes(WHOLE["program"])
        (out / "program").chmod(0o755)

    return lambda key="key": memo(build, "program", [key]).parent


def contents(folder):
    return {
        str(path.relative_to(folder)): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }


def removed(folder):
    shutil.rmtree(folder)
    return folder


DAMAGE = {
    "changed": lambda files: (files / "folder/data").write_bytes(b"0123456780"),
    "truncated": lambda files: (files / "folder/data").write_bytes(b""),
    "missing": lambda files: (files / "folder/data").unlink(),
    "renamed": lambda files: (files / "folder/data").rename(files / "data"),
    "extra file": lambda files: (files / "folder/more").touch(),
    "extra folder": lambda files: (files / "__pycache__").mkdir(),
    "extra pipe": lambda files: os.mkfifo(files / "pipe"),
    "extra dead link": lambda files: (files / "link").symlink_to("nowhere"),
    "not executable": lambda files: (files / "program").chmod(0o644),
    "no files": removed,
    "no manifest": lambda files: (files.parent / "manifest.json").unlink(),
    "manifest cut short": lambda files: os.truncate(files.parent / "manifest.json", 30),
    "manifest of another shape": lambda files: (files.parent / "manifest.json").write_text("[]"),
    "entry is empty": lambda files: removed(files.parent).mkdir(),
    "entry is a file": lambda files: removed(files.parent).touch(),
    "entry is a dead link": lambda files: removed(files.parent).symlink_to("nowhere"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_entry_is_rebuilt_once(fetch, builds, home, damage):
    DAMAGE[damage](fetch())
    assert contents(fetch()) == WHOLE
    assert os.access(fetch() / "program", os.X_OK)
    assert len(builds) == 2
    assert not list(home.glob(".build-*"))


def test_an_entry_under_another_entrys_name_is_rebuilt(fetch, builds):
    fetch("one").parent.rename(removed(fetch("other").parent))
    fetch("other")
    assert len(builds) == 3


def test_callers_that_find_the_same_damage_share_one_rebuild(fetch, builds):
    DAMAGE["changed"](fetch())
    together = threading.Barrier(8)

    def read(_):
        together.wait()
        return contents(fetch())

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(read, range(8))) == [WHOLE] * 8
    assert len(builds) == 2


def test_nothing_is_kept_if_an_input_changes_during_the_build(home, tmp_path):
    source = tmp_path / "source"
    edits = ["edited"]

    def build(out, source):
        if edits:
            source.write_text(edits.pop())
        shutil.copy(source, out)

    source.write_text("first")
    with pytest.raises(KplusError, match="changed while it was being built"):
        memo(build, "copy", [], source=source)
    source.write_text("first")
    assert memo(build, "copy", [], source=source).read_text() == "first"


def test_a_folder_counts_by_its_shape_too(tmp_path, fetch, builds):
    (tmp_path / "nested/a").mkdir(parents=True)
    (tmp_path / "nested/a/b").write_text("text")
    (tmp_path / "flat/a").mkdir(parents=True)
    (tmp_path / "flat/b").write_text("text")
    shutil.copytree(tmp_path / "flat", tmp_path / "moved")
    assert fetch(tmp_path / "nested") != fetch(tmp_path / "flat") == fetch(tmp_path / "moved")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Runs Python on a kplus that is outside any runfiles, with a cache of its own."""
    folder = tmp_path_factory.mktemp("installed")
    (folder / "kplus").symlink_to(ROOT)
    env = {**os.environ, "PYTHONPATH": str(folder), "KPLUS_CACHE": str(folder / "cache")}

    def run(code):
        command = [sys.executable, "-P", "-c", code]
        return subprocess.run(
            command, env=env, check=True, stdout=subprocess.PIPE, text=True
        ).stdout

    run.cache = folder / "cache"
    return run


def test_the_cache_gives_the_files_that_bazel_gives(installed, kplus, tmp_path):
    code = "from kplus.toolchain.artefacts import firmware; print(firmware(), end='')"
    cached = Path(installed(code))
    assert cached.is_relative_to(installed.cache)
    assert cached.read_bytes() == firmware().read_bytes()
    installed("from kplus.api import export; export('cached')")
    if not (bundle := runfile("kplus_bundle")):
        assert kplus("export", bundle := tmp_path / "bundle")[0] == 0
    assert contents(tmp_path / "cached") == contents(bundle)


def test_damage_reaches_neither_the_bundle_nor_the_c_that_holds_the_images(installed, tmp_path):
    installed(f"from kplus.api import export; export({str(tmp_path / 'before')!r})")
    assert not list(tmp_path.rglob("manifest.json"))
    (generated,) = installed.cache.glob("generated-*/files/generated")
    (generated / "stray.c").touch()
    (elf,) = installed.cache.glob("*/files/rsa_baseline.elf")
    code = build_image("rsa_baseline").imem
    elf.write_bytes(elf.read_bytes().replace(code, bytes(4) + code[4:]))

    installed(f"from kplus.api import export; export({str(tmp_path / 'after')!r})")
    assert contents(tmp_path / "after") == contents(tmp_path / "before")
    assert code in elf.read_bytes()

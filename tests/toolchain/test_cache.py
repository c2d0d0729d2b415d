"""A damaged entry is rebuilt. tests/toolchain/test_cache_keys.py checks what the keys cover."""

import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from kplus.gen.errors import KplusError
from kplus.toolchain import cache
from kplus.toolchain.cache import cached
from kplus.toolchain.compiler import host_tree
from kplus.toolchain.images import build_image
from kplus.toolchain.tools import copy_tree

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
        (out / "folder").mkdir()
        (out / "folder/data").write_bytes(WHOLE["folder/data"])
        (out / "program").write_bytes(WHOLE["program"])
        (out / "program").chmod(0o755)

    return lambda key="key": cached("thing", [key], build)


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


@pytest.mark.parametrize("damaged", [False, True])
def test_a_prebuilt_entry_is_used_only_if_intact(
    fetch, builds, home, tmp_path, monkeypatch, damaged
):
    """As in Bazel's sandbox: a tree of links to files that are all read-only and executable."""
    data = fetch() / "folder/data"
    if damaged:
        data.write_bytes(b"wrong")
    outputs, sandbox = home.rename(tmp_path / "outputs"), tmp_path / "sandbox"
    for path in outputs.rglob("*"):
        path.chmod(0o555)
    shutil.copytree(outputs, sandbox, copy_function=os.symlink)
    before = contents(sandbox)
    monkeypatch.setenv("KPLUS_PREBUILT", str(sandbox))
    assert contents(fetch()) == WHOLE
    assert fetch().is_relative_to(home if damaged else sandbox)
    assert len(builds) == 1 + damaged
    assert contents(sandbox) == before


def test_nothing_is_kept_if_an_input_changes_during_the_build(home, tmp_path):
    source = tmp_path / "source"
    edits = ["edited"]

    def build(out):
        if edits:
            source.write_text(edits.pop())
        shutil.copy(source, out)

    source.write_text("first")
    with pytest.raises(KplusError, match="changed while it was being built"):
        cached("copy", [source], build)
    source.write_text("first")
    assert contents(cached("copy", [source], build)) == {"source": b"first"}


def test_a_folder_counts_by_its_shape_too(tmp_path, fetch, builds):
    (tmp_path / "nested/a").mkdir(parents=True)
    (tmp_path / "nested/a/b").write_text("text")
    (tmp_path / "flat/a").mkdir(parents=True)
    (tmp_path / "flat/b").write_text("text")
    shutil.copytree(tmp_path / "flat", tmp_path / "moved")
    assert fetch(tmp_path / "nested") != fetch(tmp_path / "flat") == fetch(tmp_path / "moved")


def test_damage_reaches_neither_the_bundle_nor_the_c_that_holds_the_images(kplus, tmp_path):
    assert kplus("export", "before")[0] == 0
    assert not list(tmp_path.rglob("manifest.json"))
    # A private cache, with a damaged copy of an image and of the C. The rest counts as prebuilt.
    home, prebuilt = tmp_path / "home", tmp_path / "prebuilt"
    prebuilt.mkdir()
    chosen = [build_image("rsa_baseline").elf.parents[1], host_tree().parent]
    caches = {*cache._prebuilt_folders(), *(entry.parent for entry in chosen)}
    entries = {entry.name: entry for folder in caches for entry in folder.iterdir()}
    for entry in chosen:
        copy_tree(entries.pop(entry.name), home / entry.name)
    for name, entry in entries.items():
        (prebuilt / name).symlink_to(entry)
    (tree,) = home.glob("host-*/files")
    (tree / "stray.c").touch()
    (elf,) = home.glob("*/files/rsa_baseline.elf")
    code = build_image("rsa_baseline").imem
    elf.write_bytes(elf.read_bytes().replace(code, bytes(4) + code[4:]))

    command = [sys.executable, "-m", "kplus.cli.support.main", "export", "after"]
    environment = {**os.environ, "KPLUS_CACHE": str(home), "KPLUS_PREBUILT": str(prebuilt)}
    subprocess.run(command, env=environment, check=True)
    assert contents(tmp_path / "after") == contents(tmp_path / "before")
    assert code in elf.read_bytes()

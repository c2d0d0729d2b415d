"""Each cache key changes with whatever its entry depends on."""

import ast
import contextlib
import importlib.metadata
import os
import shutil
import sys
from pathlib import Path

import pytest

from kplus.simulators import model, verilated
from kplus.toolchain import cache, compiler, images
from kplus.toolchain.tools import ROOT, cross_tool, find_tool

IMAGE, TABLES = "polymul_t8", "polymul_t8.tables"
PLACEHOLDERS = {"built.o": "", "library.c": "", "include/api.h": "", "expansion.json": "[[], {}]"}


@pytest.fixture
def extra(tmp_path):
    """A user's source, which reaches one header by way of another."""
    (tmp_path / "user/near").mkdir(parents=True)
    (tmp_path / "user/main.c").write_text('#include "near/near.h"\n')
    (tmp_path / "user/near/near.h").write_text('#include "../../far.h"\n')
    (tmp_path / "far.h").write_text("")
    return tmp_path / "user/main.c"


@pytest.fixture
def keys(tmp_path, monkeypatch, extra):
    """Asks for every kind of entry in a new cache, and returns the keys by name.

    Nothing is built. All entries hold the same placeholders, so a key cannot pass for complete
    because an entry before it changed.
    """
    monkeypatch.delenv("KPLUS_PREBUILT", raising=False)
    replace, homes = cache._replace, []

    def placeholders(files):
        for folder in ROOT.glob("host/*/"):
            (files / folder.name).mkdir()
        for name, text in PLACEHOLDERS.items():
            (files / name).write_text(text)

    def ask(defines=(), source=extra):
        homes.append(tmp_path / f"cache{len(homes)}")
        monkeypatch.setenv("KPLUS_CACHE", str(homes[-1]))
        with contextlib.suppress(FileNotFoundError):  # There is no ELF file to read.
            images._link(IMAGE, images.expand_image(IMAGE))
        model.build_model()
        verilated.build_simulator()
        compiler.build_ibex([source], defines)
        compiler.build_native.__wrapped__()
        return dict(entry.name.rsplit("-", 1) for entry in homes[-1].glob("[!.]*"))

    monkeypatch.setattr(cache, "_replace", lambda entry, _fill: replace(entry, placeholders))
    return ask


def changed(before, after):
    return {name for name in before if before[name] != after[name]}


@pytest.mark.parametrize(
    ("file", "entries"),
    [
        ("toolchain/otbn.ld", {IMAGE, "host"}),
        ("toolchain/firmware/earlgrey.ld", {"firmware"}),
        ("toolchain/firmware/sim.h", {"ibex", "ibex-extra", "earlgrey"}),
        ("simulators/native/kplus/port.h", {"native-fast", "models"}),
        ("simulators/devices/word.h", {"otbn-model", "earlgrey", "models"}),
        ("simulators/devices/bus.h", {"earlgrey", "models", "main"}),
        ("toolchain/elf.py", {IMAGE, "host"}),
        ("toolchain/taint.py", {"host"}),
        ("toolchain/model.py", {"otbn-model", "models"}),
        ("toolchain/compiler.py", {"host", "ibex", "firmware", "native-fast-program"}),
        ("toolchain/verilated.py", {"earlgrey"}),
        ("gen/dilithium/ntt.py", {TABLES, "host"}),
        ("otbn/lanes/basics.inc", {TABLES, "host"}),
        ("host/otbn.c", {"host"}),
        ("files/include/api.h", {"ibex", "ibex-extra", "native-fast", "main"}),
        ("files/built.o", {"firmware", "native-fast-program"}),
        ("far.h", {"ibex-extra"}),
    ],
)
def test_a_key_covers_the_files_that_its_build_reads(keys, monkeypatch, file, entries):
    before, digest = keys(), cache._digest

    def edited(item):
        return "edited" if isinstance(item, Path) and item.match(file) else digest(item)

    monkeypatch.setattr(cache, "_digest", edited)
    assert changed(before, keys()) >= entries


@pytest.mark.parametrize(
    ("tool", "entries"),
    [
        ("RV32_TOOL_AS", {IMAGE, "host"}),
        ("RV32_TOOL_LD", {IMAGE, "host", "firmware"}),
        ("RV32_TOOL_GCC", {"ibex", "ibex-extra", "earlgrey"}),
        ("gcc", {"native-fast"}),
        ("g++", {"otbn-model", "earlgrey", "models", "main", "native-fast-program"}),
        ("verilator", {"earlgrey"}),
    ],
)
def test_a_key_covers_the_version_of_each_tool(keys, tmp_path, monkeypatch, tool, entries):
    before = keys()
    cross = tool.startswith("RV32_TOOL_")
    real = cross_tool(tool.removeprefix("RV32_TOOL_").lower()) if cross else find_tool(tool)
    newer = tmp_path / tool
    newer.write_text(f'#!/bin/sh\n[ "$1" = --version ] && echo 99 || exec "{real}" "$@"\n')
    newer.chmod(0o755)
    if cross:
        monkeypatch.setenv(tool, str(newer))
    else:
        monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    assert changed(before, keys()) == entries


def test_a_key_covers_the_compilers_variables(keys, monkeypatch):
    before = keys()
    monkeypatch.setenv("CPATH", "elsewhere")
    assert changed(before, keys()) >= {"ibex", "native-fast", "otbn-model", "earlgrey"}


def test_a_key_covers_flags_with_a_slash(keys):
    assert changed(keys(["-DSIZE=(8/2)"]), keys(["-DSIZE=(8/4)"])) == {"ibex-extra"}


def test_a_key_covers_a_sources_name_and_not_its_place(keys, extra):
    moved = shutil.copytree(extra.parent, extra.parent.with_name("moved")) / extra.name
    assert keys(source=moved) == keys()
    renamed = moved.rename(moved.with_name("otbn.c"))
    assert changed(keys(), keys(source=renamed)) == {"ibex-extra"}


def test_a_key_covers_the_contents_of_a_checkout(keys, tmp_path, monkeypatch):
    otbn = tmp_path / "opentitan/hw/ip/otbn"
    for folder in ("util", "data", "dv/otbnsim/sim", "../../../util/reggen"):
        (otbn / folder).mkdir(parents=True)
    (otbn / "util/otbn_as.py").touch()
    before = keys()
    monkeypatch.setenv("KPLUS_OPENTITAN", str(tmp_path / "opentitan"))
    for file in ("util/otbn_as.py", "data/insns.yml"):
        (otbn / file).write_text("edited")
        after = keys()
        assert changed(before, after) == {IMAGE, "host"}
        before = after


def test_every_key_covers_the_versions_of_the_python_packages(keys, monkeypatch):
    before, version = keys(), importlib.metadata.version
    monkeypatch.setattr(cache, "python_versions", cache.python_versions.__wrapped__)
    assert keys() == before
    monkeypatch.setattr(
        importlib.metadata, "version", lambda name: "99" if name == "sympy" else version(name)
    )
    assert changed(before, keys()) == set(before)


def test_every_package_that_the_builds_import_is_listed():
    imported = set()
    for file in (*ROOT.glob("gen/*.py"), *ROOT.glob("toolchain/*.py")):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", node.names[0].name)
                imported.add(module.partition(".")[0])
    listed = {
        file.parts[0] for package in cache.PACKAGES for file in importlib.metadata.files(package)
    }
    assert imported - sys.stdlib_module_names - listed == {"kplus"}

"""Each cache key changes with whatever its entry depends on."""

import ast
import importlib.metadata
import os
import shutil
import sys
from pathlib import Path

import pytest

from kplus.simulators import artefacts as simulators
from kplus.toolchain import artefacts, cache
from kplus.toolchain.tools import ROOT, cross_tool, find_tool

TEMPLATE = ROOT / "otbn/dilithium/run_polymul_t8.s"
C = {"firmware", "extra", "native"}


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
    """Asks for every kind of artefact, each in a new cache, and returns the entries that it has.

    Nothing is built. All entries hold the same placeholder, so a key cannot pass for complete
    because an entry before it changed.
    """
    given = tmp_path / "given"
    (given / "include/kplus").mkdir(parents=True)
    for name in ("image.elf", "image.json", "built.o", "include/kplus/constants.h"):
        (given / name).touch()
    generated_c, replace, homes = artefacts.generated_c, cache._replace, []
    for module in (artefacts, simulators):
        monkeypatch.setattr(module, "runfile", lambda _: None)
    monkeypatch.setattr(artefacts, "image_files", lambda: [given / "image.elf"])
    monkeypatch.setattr(artefacts, "generated_c", lambda: given)
    monkeypatch.setattr(artefacts, "library_sources", lambda: {"ntt.c": ROOT / "host/ntt.c"})
    monkeypatch.setattr(artefacts, "read_interface", lambda path: path)

    def placeholder(entry, _fill):
        replace(entry, lambda files: (files / entry.name.rpartition("-")[0]).touch())

    def entries(build):
        homes.append(tmp_path / f"cache{len(homes)}")
        monkeypatch.setenv("KPLUS_CACHE", str(homes[-1]))
        build()
        return {entry.name for entry in homes[-1].glob("[!.]*")}

    def ask(defines=(), source=extra):
        builds = {
            "image": lambda: artefacts._image("polymul_t8", TEMPLATE, "polymul_t8"),
            "generated": generated_c,
            "firmware": artefacts.firmware,
            "extra": lambda: artefacts.ibex_objects([source], defines=defines),
            "link": lambda: artefacts.link_ibex([given / "built.o"]),
            "interface": lambda: artefacts.interface.__wrapped__("ibex"),
            "model": simulators.model_library,
            "simulator": simulators.simulator,
            "rom": simulators.rom,
            "native": simulators.native_firmware,
        }
        return {name: entries(build) for name, build in builds.items()}

    monkeypatch.setattr(cache, "_replace", placeholder)
    return ask


def changed(before, after):
    return {name for name in before if before[name] != after[name]}


@pytest.mark.parametrize(
    ("file", "entries"),
    [
        ("toolchain/otbn.ld", {"image"}),
        ("toolchain/firmware/earlgrey.ld", {"firmware", "link"}),
        ("toolchain/firmware/sim.h", {"firmware", "extra", "interface", "simulator", "rom"}),
        ("simulators/native/kplus/port.h", {"native"}),
        ("simulators/devices/word.h", {"model", "simulator", "native"}),
        ("simulators/devices/bus.h", {"simulator", "native"}),
        ("toolchain/elf.py", {"image", "generated"}),
        ("toolchain/taint.py", {"generated"}),
        ("toolchain/compiler.py", C | {"link", "interface", "model"}),
        ("simulators/ibex/verilate.py", {"simulator", "rom"}),
        ("gen/dilithium/ntt.py", {"image", "generated"}),
        ("otbn/lanes/basics.inc", {"image"}),
        ("host/ntt.c", C),
        ("given/include/kplus/constants.h", C | {"interface"}),
        ("given/image.elf", {"generated"}),
        ("given/image.json", {"generated"}),
        ("given/built.o", {"link"}),
        ("far.h", {"extra"}),
    ],
)
def test_a_key_covers_the_files_that_its_build_reads(keys, monkeypatch, file, entries):
    before, digest = keys(), cache._digest

    def edited(item):
        return "edited" if isinstance(item, Path) and item.match(file) else digest(item)

    monkeypatch.setattr(cache, "_digest", edited)
    assert changed(before, keys()) == entries


@pytest.mark.parametrize(
    ("tool", "entries"),
    [
        ("RV32_TOOL_AS", {"image"}),
        ("RV32_TOOL_LD", {"image", "firmware", "link"}),
        ("RV32_TOOL_GCC", {"firmware", "extra", "interface", "rom"}),
        ("gcc", {"native"}),
        ("g++", {"model", "simulator", "native"}),
        ("verilator", {"simulator"}),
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
    assert changed(before, keys()) >= C | {"model", "simulator"}


def test_a_key_covers_flags_with_a_slash(keys):
    assert changed(keys(["-DSIZE=(8/2)"]), keys(["-DSIZE=(8/4)"])) == {"extra"}


def test_a_key_covers_a_sources_name_and_not_its_place(keys, extra):
    moved = shutil.copytree(extra.parent, extra.parent.with_name("moved")) / extra.name
    assert keys(source=moved) == keys()
    renamed = moved.rename(moved.with_name("otbn.c"))
    assert changed(keys(), keys(source=renamed)) == {"extra"}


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
        assert changed(before, after) == {"image"}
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
    for file in (*ROOT.glob("gen/**/*.py"), *ROOT.glob("toolchain/*.py")):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", node.names[0].name)
                imported.add(module.partition(".")[0])
    listed = {
        file.parts[0] for package in cache.PACKAGES for file in importlib.metadata.files(package)
    }
    assert imported - sys.stdlib_module_names - listed == {"kplus"}

import os
import re
import subprocess
import sys

import pytest

from kplus.checks.kernels import checked_images
from kplus.toolchain.artefacts import build_image
from kplus.toolchain.elf import read_elf
from kplus.toolchain.tools import cross_tool, run_tool


@pytest.fixture
def bundle(kplus, tmp_path):
    assert kplus("export", "bundle")[0] == 0
    return tmp_path / "bundle"


def test_the_example_builds_from_the_bundle_alone(kplus, bundle):
    command = (
        f"{cross_tool('gcc')} -march=rv32imc -mabi=ilp32 -std=c11 -Os -Wall -Wextra -Werror "
        "-ffreestanding -nostdlib -Ihost/include -Isim -T sim/earlgrey.ld "
        "sim/*.c host/*.c host/mldsa/*.c examples/*.c -o example.elf"
    )
    subprocess.run(command, shell=True, cwd=bundle, check=True)
    assert kplus("run", bundle / "example.elf")[:2] == (
        0,
        "6 X^255 * 7 X = q - 42\nthe signature is valid\n",
    )


def test_every_public_header_works_from_cpp(kplus, bundle):
    compile_ = [cross_tool("gcc"), "-march=rv32imc", "-mabi=ilp32", "-ffreestanding", "-O1"]
    strict = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Ihost/include"]
    headers = sorted(bundle.glob("host/include/kplus/*.h"))
    for header in headers:
        run_tool([*compile_, *strict, "-xc++", "-std=c++11", "-fsyntax-only", header], cwd=bundle)

    # A name with C++'s linkage would not be found in the library.
    text = "".join(header.read_text() for header in headers)
    names = set(re.findall(r"^(?!static|//| )(?:.* )?((?:kplus|mldsa44)_\w+)\(", text, re.M))
    assert {"kplus_otbn_open", "kplus_ntt", "kplus_mldsa_sign", "mldsa44_tiny_verify"} <= names
    names |= {"kplus_mldsa44", "kplus_polymul_t32", "kplus_entry_polymul_t8"}
    (bundle / "user.cc").write_text(
        "".join(f'#include "kplus/{header.name}"\n' for header in headers)
        + "".join(f"auto *use_{name} = &{name};\n" for name in sorted(names))
    )
    run_tool([*compile_, *strict, "-c", "user.cc"], cwd=bundle)
    undefined = run_tool([cross_tool("nm"), "-uj", "user.o"], cwd=bundle)
    assert set(undefined.split()) == names


def test_the_bundle_names_its_version_and_holds_none_of_our_build(kplus, bundle):
    status, version, _ = kplus("--version")
    assert (status, bool(re.fullmatch(r"kplus \d+\.\d+\.\d+\S*\n", version))) == (0, True)
    assert (bundle / "VERSION").read_text() == version
    assert version.strip() in (bundle / "BUILD").read_text().splitlines()[0]
    assert list(bundle.rglob("BUILD")) == [bundle / "BUILD"]


def test_a_source_that_an_older_bundle_left_is_named_and_kept(kplus, bundle):
    (bundle / "host/mldsa/old.c").write_text("int old;")
    status, _, errors = kplus("export", bundle, "--force")
    assert status == 0
    assert re.findall(r"(\w+\.c) is not part of this bundle", errors) == ["old.c"]
    assert (bundle / "host/mldsa/old.c").read_text() == "int old;"


def test_an_edited_file_is_not_lost(kplus, bundle):
    assert kplus("export", bundle)[0] == 0
    port = bundle / "host/include/kplus/port.h"
    port.write_text("mine")
    assert kplus("export", bundle)[0] == 2
    assert port.read_text() == "mine"
    assert kplus("export", bundle, "--force")[0] == 0
    assert port.read_text() != "mine"


@pytest.mark.parametrize("name", checked_images())
def test_upstream_builds_and_checks_the_sources(opentitan, kplus, bundle, name):
    if name.startswith("ring_"):
        assert kplus("export", bundle, "--ring", name.removeprefix("ring_"))[0] == 0
    tools = {
        f"RV32_TOOL_{tool.upper()}": cross_tool(tool) for tool in ("as", "ld", "ar", "objcopy")
    }
    # Debian's tools default to 64 bits, and upstream's scripts pass them no options.
    for tool, options in (("AS", "-march=rv32i_zicsr -mabi=ilp32"), ("LD", "-m elf32lriscv")):
        wrapper = bundle / tool
        wrapper.write_text(f'#!/bin/sh\nexec {tools[f"RV32_TOOL_{tool}"]} {options} "$@"\n')
        wrapper.chmod(0o755)
        tools[f"RV32_TOOL_{tool}"] = str(wrapper)
    util = opentitan / "hw/ip/otbn/util"
    env = {**tools, "PYTHONPATH": os.pathsep.join(map(str, (opentitan, opentitan / "util", util)))}
    run_tool(
        [sys.executable, opentitan / "util/otbn_build.py", "-o", bundle, bundle / f"otbn/{name}.s"],
        env=env,
    )
    elf, image = bundle / f"{name}.elf", build_image(name)
    built = read_elf(elf)
    assert (built.section(".text").contents, built.section(".data").contents) == (
        image.imem,
        image.data,
    )
    assert image.symbols.items() <= built.symbols.items()

    for check in ("check_loop", "check_call_stack"):
        run_tool([sys.executable, util / f"{check}.py", elf], env=env)
    # It cannot tell the public mode word from the rest of DMEM, so each mode is checked apart.
    first = ("start", "setup")  # These run before the mode is chosen.
    before = "\n".join(line.text for line in image.listing.values() if line.routine in first)
    indices = [f"x{n}:{n}" for n in re.findall(r"^li x([5-9]|\d\d), \1$", before, re.M)]
    known = ["--constants", *indices] if indices else []
    for start in [["--subroutine", f"mode_{mode}", *known] for mode in image.modes] or [[]]:
        run_tool([sys.executable, util / "check_const_time.py", elf, *start], env=env)

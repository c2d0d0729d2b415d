"""Builds the system simulation: Ibex's RTL under Verilator, and its ROM."""

import shutil
from pathlib import Path

import pythondata_cpu_ibex

from kplus.toolchain.cache import cached
from kplus.toolchain.tools import (
    ROOT,
    compiler_version,
    copy_tree,
    cross_tool,
    find_tool,
    run_tool,
    tool_version,
)

SIM = ROOT / "simulators/devices"
DEVICES = [SIM / f"{name}.cc" for name in ("otbn_core", "otbn_device", "kmac_device", "server")]
ROM_BASE = 0x8000

_IBEX = Path(pythondata_cpu_ibex.data_location)
_SHIMS = _IBEX / "dv/uvm/core_ibex/common/prim"
_PRIM = _IBEX / "vendor/lowrisc_ip/ip/prim/rtl"
_PACKAGES = [
    _SHIMS / "prim_pkg.sv",
    *(
        _PRIM / f"prim_{name}_pkg.sv"
        for name in ("util", "mubi", "secded", "ram_1p", "cipher", "count")
    ),
    _IBEX / "rtl/ibex_pkg.sv",
]
_LIBRARIES = [_IBEX / "rtl", _SHIMS, _PRIM, _IBEX / "vendor/lowrisc_ip/ip/prim_generic/rtl"]


def _build(out: Path) -> None:
    for folder in ("simulators", "toolchain/firmware"):
        copy_tree(ROOT / folder, out / "sources" / folder)
    run_tool(
        [
            find_tool("verilator"),
            *("--cc", "--exe", "--build", "-j", "2", "-O3", "--unroll-count", "72", "-DSYNTHESIS"),
            *("-Wno-fatal", "-Wno-lint", "-Wno-style", "--x-assign", "fast", "--x-initial", "fast"),
            *("-CFLAGS", "-std=c++17", "-MAKEFLAGS", "OPT_FAST=-O2"),
            *("--top-module", "earlgrey", "--Mdir", out / "objects", "-o", out / "earlgrey"),
            f"-I{_IBEX}/vendor/lowrisc_ip/dv/sv/dv_utils",
            *(part for library in _LIBRARIES for part in ("-y", library)),
            *_PACKAGES,
            # make cannot take a path with a space in it.
            *(f"../sources/simulators/devices/{file.name}" for file in DEVICES),
            "../sources/simulators/ibex/earlgrey.cc",
            "../sources/simulators/ibex/earlgrey.sv",
        ],
        cwd=out / "sources",
    )
    for folder in ("objects", "sources"):
        shutil.rmtree(out / folder)
    flags = ["-march=rv32imc_zicsr", "-mabi=ilp32", "-nostdlib", f"-Wl,-Ttext={ROM_BASE:x},-e0,-n"]
    run_tool([cross_tool("gcc"), *flags, "-o", out / "rom.elf", ROOT / "simulators/ibex/rom.S"])


def build_simulator() -> Path:
    """The folder with `earlgrey` and `rom.elf`."""
    versions = [
        tool_version(find_tool("verilator")),
        compiler_version(find_tool("g++")),
        compiler_version(cross_tool("gcc")),
    ]
    return cached(
        "earlgrey",
        [SIM, ROOT / "simulators/ibex", ROOT / "toolchain/firmware/sim.h", *versions],
        _build,
    )

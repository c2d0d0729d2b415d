"""The steps that build the system simulation: Ibex's RTL under Verilator, and its ROM."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

import pythondata_cpu_ibex

from kplus.toolchain.tools import ROOT, cross_tool, find_tool, run_tool

_ROM_BASE = 0x8000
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


def write_simulator(out: Path, sources: Sequence[Path], headers: Sequence[Path]) -> None:
    """make cannot take a path with a space in it, so it works on copies, by relative paths."""
    with tempfile.TemporaryDirectory() as scratch:
        names = {file: file.absolute().relative_to(ROOT) for file in (*sources, *headers)}
        for file, name in names.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, scratch / name)
        command: list[str | Path] = [
            find_tool("verilator"),
            *("--cc", "--exe", "--build", "-j", "2", "-O3", "--unroll-count", "72", "-DSYNTHESIS"),
            *("-Wno-fatal", "-Wno-lint", "-Wno-style", "--x-assign", "fast", "--x-initial", "fast"),
            *("-CFLAGS", "-std=c++17", "-MAKEFLAGS", "OPT_FAST=-O2"),
            *("--top-module", "earlgrey", "--Mdir", "objects", "-o", "earlgrey"),
            f"-I{_IBEX}/vendor/lowrisc_ip/dv/sv/dv_utils",
            *(part for library in _LIBRARIES for part in ("-y", library)),
            *_PACKAGES,
            *(names[file] for file in sources),
        ]
        run_tool(command, cwd=Path(scratch))
        shutil.copy(Path(scratch, "objects/earlgrey"), out)


def write_rom(out: Path, source: Path) -> None:
    flags = ["-march=rv32imc_zicsr", "-mabi=ilp32", "-nostdlib", f"-Wl,-Ttext={_ROM_BASE:x},-e0,-n"]
    run_tool([cross_tool("gcc"), *flags, "-o", out, source])

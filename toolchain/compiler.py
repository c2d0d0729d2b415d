"""Compiling the firmware: for Ibex, and natively against the device models."""

import functools
import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from kplus.simulators.model import MODEL_FLAGS
from kplus.simulators.verilated import DEVICES
from kplus.toolchain.cache import Input, cached
from kplus.toolchain.embed import write_generated
from kplus.toolchain.images import image_inputs
from kplus.toolchain.tools import (
    ROOT,
    compiler_version,
    copy_tree,
    cross_tool,
    find_tool,
    run_tool,
    tool_version,
)

C_FLAGS = (
    *("-std=c11", "-ffreestanding", "-ffunction-sections", "-fdata-sections"),
    *("-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Wvla", "-Werror"),
    "-Wswitch-default",  # OpenTitan's build makes this one an error too.
)
IBEX_FLAGS = ("-march=rv32imc_zba_zbb_zbc", "-mabi=ilp32")
RUNTIME = ROOT / "toolchain/firmware"
NATIVE = ROOT / "simulators/native"
_SANITIZERS = ("-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
# By name: the C compiler, the C++ compiler, and their flags.
_NATIVE_BUILDS = {
    "fast": ("gcc", "g++", ()),
    "sanitized": ("gcc", "g++", _SANITIZERS),
    "memcheck": ("gcc", "g++", ("-g", "-DKPLUS_MEMCHECK")),
    "fuzzer": ("clang", "clang++", (*_SANITIZERS, "-fsanitize=fuzzer-no-link")),
}


class IbexCompiler(NamedTuple):
    """The default is what the figures are measured with."""

    name: str = "gcc"  # Or "clang".
    optimisation: str = "-O2"

    def command(self) -> list[str]:
        if self.name == "clang":
            return [find_tool("clang"), "--target=riscv32", *IBEX_FLAGS, self.optimisation]
        # Scheduling before register allocation only makes GCC spill, on a core this simple.
        tuning = "-mtune=size", "-fno-schedule-insns"
        return [cross_tool("gcc"), *IBEX_FLAGS, *tuning, self.optimisation]


GCC = IbexCompiler()


def host_tree() -> Path:
    """host/, with its generated files."""

    def build(out: Path) -> None:
        copy_tree(ROOT / "host", out)
        write_generated(out)

    return cached("host", [ROOT / "host", *image_inputs()], build)


def _with_includes(sources: Sequence[Path], folders: Sequence[Path]) -> list[Path]:
    """The sources, and each file that they include from beside themselves or from `folders`."""
    files = list(sources)
    for file in files:  # The list grows as it is read.
        for name in re.findall(r'#\s*include\s*["<](.+?)[">]', file.read_text(errors="replace")):
            for folder in (file.parent, *folders):
                header = Path(os.path.normpath(folder / name))
                if header not in files and header.is_file():
                    files.append(header)
    return files


def _compiler_inputs(command: Sequence[str], sources: Sequence[Path]) -> list[Input]:
    """For a cache key. A flag that names a file or a folder counts by what that holds."""
    compiler, *flags = command
    named = {flag: flag.removeprefix("-I") for flag in flags}
    paths = {flag: Path(name) for flag, name in named.items() if os.path.lexists(name)}
    return [
        compiler_version(compiler),
        *(paths.get(flag, flag) for flag in flags),
        *(file.name for file in sources),
        *_with_includes(sources, list(paths.values())),
    ]


def _objects(name: str, command: Sequence[str], sources: Sequence[Path]) -> list[Path]:

    def build(out: Path) -> None:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            jobs: list[list[str | Path]] = [
                [*command, "-c", file, "-o", out / f"{file.stem}.o"] for file in sources
            ]
            list(pool.map(run_tool, jobs))

    return sorted(cached(name, _compiler_inputs(command, sources), build).glob("*.o"))


def _compile_c(
    name: str, command: Sequence[str], extra: Sequence[Path], defines: Sequence[str]
) -> list[Path]:
    """The library, and `extra` files that may use its private headers. Those get `defines`."""
    tree = host_tree()
    command = [
        *command,
        *C_FLAGS,
        f"-I{tree}/include",
        f"-I{tree}",
        f"-I{tree}/mldsa",
        f"-I{RUNTIME}",
    ]
    replaced = {file.stem for file in extra}
    library = _objects(name, command, sorted(tree.rglob("*.c")))
    added = _objects(f"{name}-extra", [*command, *defines], extra) if extra else []
    return [file for file in library if file.stem not in replaced] + added


def ibex_objects(
    extra: Sequence[Path] = (), defines: Sequence[str] = (), compiler: IbexCompiler = GCC
) -> list[Path]:
    return _compile_c("ibex", compiler.command(), [RUNTIME / "runtime.c", *extra], defines)


def build_ibex(
    extra: Sequence[Path] = (),
    defines: Sequence[str] = (),
    keep: Sequence[str] | None = None,
    compiler: IbexCompiler = GCC,
) -> Path:
    """Firmware with the library and `extra`, where a file replaces the library's of that name.

    With `keep`, only what those symbols need is linked, and the first is the entry point.
    """
    objects = ibex_objects(extra, defines, compiler)
    linker, script = cross_tool("ld"), RUNTIME / "earlgrey.ld"
    roots = ["--defsym=main=0"]
    if keep:
        roots = [
            "--gc-sections",
            f"--entry={keep[0]}",
            *(f"--require-defined={name}" for name in keep),
        ]

    def build(out: Path) -> None:
        link: list[str | Path] = [linker, "-m", "elf32lriscv", "-T", script, *roots]
        run_tool([*link, "-o", out / "firmware.elf", *objects])

    inputs: list[Input] = [tool_version(linker), script, *roots, *objects]
    return cached("firmware", inputs, build) / "firmware.elf"


@functools.cache
def build_native(
    kind: str = "fast", extra: tuple[Path, ...] = (), main: Path = NATIVE / "main.cc"
) -> Path:
    """A program with the library, `extra` and the device models, of a kind in _NATIVE_BUILDS."""
    c, cpp, flags = _NATIVE_BUILDS[kind]
    objects = _compile_c(f"native-{kind}", [find_tool(c), "-O2", *flags, f"-I{NATIVE}"], extra, ())
    # Only the firmware is under test, and the models are several times faster uninstrumented.
    model_flags = [flag for flag in flags if "sanitize" not in flag]
    command = [
        find_tool(cpp),
        *MODEL_FLAGS,
        f"-I{NATIVE}",
        *model_flags,
    ]
    models = [*DEVICES, NATIVE / "native.cc"]
    objects += _objects("models", command, models)
    objects += _objects("main", [*command, f"-I{host_tree()}/include"], [main])
    flags = tuple(flag.removesuffix("-no-link") for flag in flags)

    def build(out: Path) -> None:
        run_tool([find_tool(cpp), *flags, "-no-pie", "-o", out / "firmware", *objects])

    inputs: list[Input] = [compiler_version(find_tool(cpp)), *flags, *objects]
    return cached(f"native-{kind}-program", inputs, build) / "firmware"

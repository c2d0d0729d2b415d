"""The steps that compile one C or C++ file, and that link objects: for Ibex, or for this machine.

A profile names a compiler with its flags:

    ibex        GCC for Ibex. The figures are measured with it
    ibex-clang  Clang for Ibex
    fast        GCC for this machine
    sanitized   The same, under ASan and UBSan
    memcheck    The same, for Valgrind
    fuzzer      Clang for this machine, under both sanitizers and with libFuzzer
    model       The C++ of the device models, which are not under test and so never instrumented
"""

from collections.abc import Sequence
from pathlib import Path

from kplus.toolchain.tools import cross_tool, find_tool, run_tool

C_FLAGS = (
    *("-std=c11", "-ffreestanding", "-ffunction-sections", "-fdata-sections"),
    *("-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Wvla", "-Werror"),
    "-Wswitch-default",  # OpenTitan's build makes this one an error too.
)
_IBEX_FLAGS = ("-march=rv32imc_zba_zbb_zbc", "-mabi=ilp32")
# Scheduling before register allocation only makes GCC spill, on a core this simple.
_IBEX_TUNING = ("-mtune=size", "-fno-schedule-insns")
# Vectorised limbs are slower here: they are stored in halves and loaded whole.
_MODEL_FLAGS = ("-std=c++17", "-O2", "-fno-tree-vectorize", "-funroll-loops", "-Wall", "-Werror")
_SANITIZERS = ("-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
_NATIVE_FLAGS = {"fast": (), "sanitized": _SANITIZERS, "memcheck": ("-g",), "fuzzer": _SANITIZERS}


def compiler(profile: str) -> list[str]:
    """The command that compiles in a profile."""
    c = ["-O2", *C_FLAGS]
    match profile:
        case "ibex":
            return [cross_tool("gcc"), *_IBEX_FLAGS, *_IBEX_TUNING, *c]
        case "ibex-clang":
            return [find_tool("clang"), "--target=riscv32", *_IBEX_FLAGS, *c]
        case "model":
            return [find_tool("g++"), *_MODEL_FLAGS]
        case "fuzzer":
            return [find_tool("clang"), *_NATIVE_FLAGS[profile], "-fsanitize=fuzzer-no-link", *c]
    return [find_tool("gcc"), *_NATIVE_FLAGS[profile], *c]


def native_linker(profile: str) -> list[str]:
    """The command that links a profile's objects with the device models."""
    if profile == "fuzzer":
        return [find_tool("clang++"), *_NATIVE_FLAGS[profile], "-fsanitize=fuzzer"]
    return [find_tool("g++"), *_NATIVE_FLAGS[profile]]


def compile_object(
    out: Path, source: Path, profile: str, includes: Sequence[Path], flags: Sequence[str] = ()
) -> None:
    """`flags` come after the profile's, so they can change its level of optimisation."""
    folders = [f"-I{folder}" for folder in includes]
    run_tool([*compiler(profile), *flags, *folders, "-c", source, "-o", out])


def write_archive(out: Path, objects: Sequence[Path]) -> None:
    """For Ibex. Its members are appended, since two folders may have files of one name."""
    run_tool([cross_tool("ar"), "qcsD", out, *objects])


def link_firmware(
    out: Path, objects: Sequence[Path], script: Path, keep: Sequence[str] = ()
) -> None:
    """Links for Ibex, with the objects in the order given.

    With `keep`, only what those symbols need is linked, and the first is the entry point.
    """
    roots = ["--defsym=main=0"]
    if keep:
        required = [f"--require-defined={name}" for name in keep]
        roots = ["--gc-sections", f"--entry={keep[0]}", *required]
    run_tool([cross_tool("ld"), "-m", "elf32lriscv", "-T", script, *roots, "-o", out, *objects])


def link_native(out: Path, objects: Sequence[Path], profile: str, shared: bool = False) -> None:
    """Links for this machine: a program whose symbols have fixed addresses, or a shared library."""
    run_tool([*native_linker(profile), "-shared" if shared else "-no-pie", "-o", out, *objects])

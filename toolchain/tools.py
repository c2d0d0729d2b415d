"""Finding and running the programs that the builds need."""

import functools
import os
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from kplus.gen.errors import KplusError

# Not resolved: in a checkout and under Bazel the package is a tree of links.
ROOT = Path(__file__).parents[1]

# Variables that change what a compiler, or Verilator's makefile, does.
_COMPILER_VARIABLES = (
    *("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"),
    *("CPPFLAGS", "CXXFLAGS", "LDFLAGS"),
)


class ToolError(KplusError):
    """An external program is missing, or failed."""


def find_tool(name: str) -> str:
    """The path of a program for this machine, which Debian packages under the same name."""
    path = shutil.which(name)
    if path is None:
        raise ToolError(f"{name} is not installed; on Debian: apt-get install {name}")
    return path


def cross_tool(name: str) -> str:
    """The path of a RISC-V tool ("as", "ld", "gcc" ...), by OpenTitan's conventions or Debian's."""
    variable = f"RV32_TOOL_{name.upper()}"
    if chosen := os.environ.get(variable):
        path = shutil.which(chosen)
        if path is None:
            raise ToolError(f"{variable} is {chosen}, which is not a program")
    else:
        path = shutil.which(f"riscv32-unknown-elf-{name}")
        path = path or shutil.which(f"riscv64-unknown-elf-{name}")
    if path is None:
        package = "gcc" if name == "gcc" else "binutils"
        raise ToolError(
            f"no RISC-V {name} found; on Debian: apt-get install {package}-riscv64-unknown-elf "
            f"(or put riscv32-unknown-elf-{name} on PATH, or set {variable})"
        )
    return str(Path(path).absolute())


def run_tool(
    command: Sequence[str | Path], cwd: Path | None = None, env: Mapping[str, str] | None = None
) -> str:
    """Runs a program with `env` added, and returns its output. A failure raises its messages."""
    done = subprocess.run(
        command, cwd=cwd, env={**os.environ, **(env or {})}, capture_output=True, text=True
    )
    if done.returncode:
        raise ToolError((done.stderr or done.stdout).strip() or f"{command[0]} failed")
    return done.stdout


@functools.cache
def tool_version(program: str) -> str:
    """What a program says of its version, for a cache key."""
    return run_tool([program, "--version"], env={"LC_ALL": "C"})


@functools.cache
def _helpers(compiler: str) -> list[str]:
    """The assembler and the linker that a compiler would run, as far as they are installed."""
    names = (run_tool([compiler, f"-print-prog-name={tool}"]).strip() for tool in ("as", "ld"))
    return list(filter(None, map(shutil.which, names)))


def compiler_version(compiler: str) -> str:
    """For a cache key: a compiler's version, its assembler's and linker's, and its variables."""
    settings = (f"{name}={os.environ.get(name, '')}" for name in _COMPILER_VARIABLES)
    return "\n".join([*map(tool_version, [compiler, *_helpers(compiler)]), *settings])


def copy_tree(source: Path, target: Path) -> None:
    """Copies the contents alone, since a source may be read-only, and no BUILD file."""
    for folder, folders, files in os.walk(source, followlinks=True):
        folders[:] = set(folders) - {"__pycache__"}
        copy = target / Path(folder).relative_to(source)
        copy.mkdir(parents=True, exist_ok=True)
        for file in set(files) - {"BUILD"}:
            shutil.copyfile(Path(folder, file), copy / file)


def opentitan_checkout() -> Path | None:
    """The checkout whose assembler and otbnsim replace the wheel's (`--opentitan`), if any."""
    chosen = os.environ.get("KPLUS_OPENTITAN")
    if not chosen:
        return None
    for needed in ("hw/ip/otbn/util/otbn_as.py", "hw/ip/otbn/dv/otbnsim/sim", "util/reggen"):
        if not Path(chosen, needed).exists():
            raise ToolError(f"{chosen} is not an OpenTitan checkout: it has no {needed}")
    return Path(chosen).absolute()

"""The built simulators: from the runfiles or the cache, as in toolchain/artefacts.py."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from kplus.gen.rings.description import Description
from kplus.simulators.ibex.verilate import write_rom, write_simulator
from kplus.toolchain.artefacts import (
    HOST,
    RUNTIME,
    bazel_objects,
    compiled,
    library_includes,
    library_objects,
    ring_object,
    runfile,
)
from kplus.toolchain.cache import Input, memo
from kplus.toolchain.compiler import link_native, native_linker
from kplus.toolchain.tools import ROOT, compiler_version, cross_tool, find_tool, tool_version

_DEVICES = ROOT / "simulators/devices"
_IBEX = ROOT / "simulators/ibex"
_NATIVE = ROOT / "simulators/native"
_BAZEL_PROFILES = ("fast", "sanitized")


def _linked(name: str, objects: Sequence[Path], profile: str, shared: bool = False) -> Path:
    reads = [compiler_version(native_linker(profile)[0])]
    return memo(link_native, name, reads, objects=objects, profile=profile, shared=shared)


def model_library() -> Path:
    """The native model of OTBN, as a shared library."""
    if built := runfile("simulators/devices/otbn.so"):
        return built
    objects = compiled([_DEVICES / "otbn_core.cc"], "model", [], ["-fPIC"])
    return _linked("otbn.so", objects, "fast", shared=True)


def simulator() -> Path:
    """The program that is the system simulation."""
    if built := runfile("simulators/ibex/earlgrey"):
        return built
    sources = [*sorted(_DEVICES.glob("*.cc")), _IBEX / "earlgrey.cc", _IBEX / "earlgrey.sv"]
    headers = [*sorted(_DEVICES.glob("*.h")), RUNTIME / "sim.h"]
    reads = [tool_version(find_tool("verilator")), compiler_version(find_tool("g++"))]
    return memo(write_simulator, "earlgrey", reads, sources=sources, headers=headers)


def rom() -> Path:
    """What Ibex runs there between calls."""
    if built := runfile("simulators/ibex/rom.elf"):
        return built
    reads: list[Input] = [compiler_version(cross_tool("gcc")), RUNTIME / "sim.h"]
    return memo(write_rom, "rom.elf", reads, source=_IBEX / "rom.S")


def link_with_devices(
    profile: str,
    extra: Sequence[Path] = (),
    *,
    replace: Mapping[str, Path] | None = None,
    main: Path = _NATIVE / "main.cc",
    rings: Sequence[Description] = (),
) -> Path:
    """A program for this machine with the library, `rings`, `extra` C files and the device models.

    `extra` and `replace` are as for `ibex_objects`.
    """
    includes = [_NATIVE, *library_includes()]  # Its port.h takes the place of the library's.
    target = f"simulators/native/{profile}_library" if profile in _BAZEL_PROFILES else None
    devices = sorted(_DEVICES.glob("*.cc"))
    memcheck = ["-DKPLUS_MEMCHECK"] if profile == "memcheck" else []
    objects = [
        *library_objects(profile, target, includes, replace=replace),
        *(ring_object(ring, profile, [_NATIVE]) for ring in rings),
        *compiled(extra, profile, [*includes, HOST]),
        *(bazel_objects("simulators/devices/objects", devices) or compiled(devices, "model", [])),
        *compiled([main, _NATIVE / "native.cc"], "model", [*includes, HOST], memcheck),
    ]
    return _linked(f"native-{profile}", objects, profile)


def native_firmware(profile: str = "fast") -> Path:
    """The whole library on the device models, "fast" or "sanitized"."""
    return runfile(f"simulators/native/{profile}") or link_with_devices(profile)

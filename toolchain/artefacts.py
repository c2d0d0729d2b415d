"""The built images, objects and firmware, for the Python that runs them.

Under Bazel, whatever a BUILD file describes is in the runfiles. Without Bazel, and for a variant
that no BUILD file describes, the cache calls the steps that Bazel's rules call.
"""

import functools
import os
import re
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from kplus.gen import registry
from kplus.gen.rings import presets
from kplus.gen.rings.description import IMAGE_PREFIX, Description
from kplus.toolchain.assembler import assembler_inputs
from kplus.toolchain.cache import Input, memo
from kplus.toolchain.compiler import compile_object, compiler, link_firmware, write_archive
from kplus.toolchain.embed import write_generated
from kplus.toolchain.images import Image, read_image, write_expanded_image, write_image
from kplus.toolchain.interface import Interface, read_interface, write_interface
from kplus.toolchain.ring import TEMPLATES, write_ring
from kplus.toolchain.tools import (
    ROOT,
    ToolError,
    compiler_version,
    cross_tool,
    opentitan_checkout,
    tool_version,
)

HOST = ROOT / "host"
RUNTIME = ROOT / "toolchain/firmware"
_INCLUDE = re.compile(r'#\s*include\s*["<](.+?)[">]')


def runfile(name: str) -> Path | None:
    """A file that Bazel has built, by its path in the workspace. None unless Bazel runs this."""
    if ROOT.parent.suffix != ".runfiles":
        return None
    if not (ROOT / name).exists():
        raise ToolError(f"{name} is not among the runfiles; add its target to the BUILD file")
    return ROOT / name


def _image_reads() -> list[Input]:
    """A template may include any file of otbn/, and use any module of gen/."""
    return [ROOT / "otbn", ROOT / "gen", *assembler_inputs()]


def _image(name: str, source: Path, entry: str = "") -> Path:
    return memo(write_image, f"{name}.elf", _image_reads(), source=source, entry=entry)


@functools.cache
def _registered_image(entry: registry.Entry, _checkout: Path | None) -> Image:
    source = ROOT / "otbn" / entry.template
    return read_image(runfile(f"{entry.name}.elf") or _image(entry.name, source, entry.name))


def ring_folder(description: Description) -> Path:
    """A ring's image, source and header, as `write_ring` lays them out."""
    reads: list[Input] = [repr(description), *_image_reads(), *TEMPLATES.values()]
    return memo(functools.partial(write_ring, description=description), "ring", reads)


@functools.cache
def _ring_image(description: Description, _checkout: Path | None) -> Image:
    return read_image(ring_folder(description) / f"{description.image}.elf")


def ring_image(description: Description) -> Image:
    return _ring_image(description, opentitan_checkout())


def build_image(name: str) -> Image:
    """An image of the registry, or ring_NAME for a preset."""
    if name.startswith(IMAGE_PREFIX):
        return ring_image(presets.find(name.removeprefix(IMAGE_PREFIX)))
    return _registered_image(registry.find(name), opentitan_checkout())


def build_template(name: str, text: str) -> Image:
    """An image from the text of a template, which starts with no variable."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, f"{name}.s")
        source.write_text(text)
        built = memo(
            write_expanded_image, f"{name}.elf", _image_reads(), source=source, parameters={}
        )
    return read_image(built)


def image_files() -> list[Path]:
    """The ELF file of every image."""
    return [build_image(name).elf for name in registry.names()]


def generated_c() -> Path:
    """The folder with images.c, and with the generated headers under include/."""
    if folder := runfile("toolchain/generated"):
        return folder
    images = image_files()
    notes = [image.with_suffix(".json") for image in images]
    return memo(write_generated, "generated", notes, images=images)


def library_includes() -> list[Path]:
    return [HOST / "include", generated_c() / "include"]


def library_sources() -> dict[str, Path]:
    """By their paths under the bundle's host/, in the order in which they are linked."""
    names = sorted(str(file.relative_to(HOST)) for file in HOST.rglob("*.c"))
    return {name: HOST / name for name in names} | {"images.c": generated_c() / "images.c"}


def _compiler_reads(profile: str, source: Path, includes: Sequence[Path]) -> list[Input]:
    """The compiler's version, and every file that `source` includes, directly or not."""
    files = [source]
    for file in files:  # The list grows as it is read.
        for name in _INCLUDE.findall(file.read_text(errors="replace")):
            for folder in (file.parent, *includes):
                header = Path(os.path.normpath(folder / name))
                if header not in files and header.is_file():
                    files.append(header)
    return [compiler_version(compiler(profile)[0]), *files]


def compiled(
    sources: Sequence[Path], profile: str, includes: Sequence[Path], flags: Sequence[str] = ()
) -> list[Path]:
    """An object for each source, in the same order. Each has a cache entry to itself."""

    def build(source: Path) -> Path:
        step = functools.partial(compile_object, includes=includes)
        reads = _compiler_reads(profile, source, includes)
        return memo(step, f"{source.name}.o", reads, source=source, profile=profile, flags=flags)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(build, sources))


def bazel_objects(target: str, sources: Iterable[Path]) -> list[Path] | None:
    """Those that the `c_objects` target at this path has for `sources`, if Bazel runs this."""
    folder = runfile(target)
    return [folder / f"{file.relative_to(ROOT)}.o" for file in sources] if folder else None


def library_objects(
    profile: str,
    target: str | None,
    includes: Sequence[Path],
    flags: Sequence[str] = (),
    replace: Mapping[str, Path] | None = None,
    defines: Sequence[str] = (),
) -> list[Path]:
    """The C library. `target` is the one that has these very objects under Bazel, if any does.

    `replace` has files to use in place of some of the library's, by their paths under host/. They
    alone are compiled with `defines`.
    """
    sources = library_sources()
    files = bazel_objects(target, sources.values()) if target else None
    files = files or compiled(list(sources.values()), profile, includes, flags)
    objects = dict(zip(sources, files, strict=True))
    for name, source in (replace or {}).items():
        beside = sources[name].parent
        (objects[name],) = compiled([source], profile, [beside, *includes], [*flags, *defines])
    return list(objects.values())


def ibex_objects(
    extra: Sequence[Path] = (),
    *,
    replace: Mapping[str, Path] | None = None,
    defines: Sequence[str] = (),
    profile: str = "ibex",
    flags: Sequence[str] = (),
) -> list[Path]:
    """The library as `library_objects` gives it, the runtime, and `extra` files with `defines`.

    Those may include the library's private headers too, by their paths under host/.
    """
    target = "toolchain/ibex_library" if profile == "ibex" and not flags else None
    includes = library_includes()
    return [
        *library_objects(profile, target, includes, flags, replace, defines),
        *compiled([RUNTIME / "runtime.c"], profile, [], flags),
        *compiled(extra, profile, [*includes, HOST, RUNTIME], [*flags, *defines]),
    ]


def ibex_archive(profile: str = "ibex") -> list[Path]:
    """The runtime, and the library as an archive, from which a link takes only what it needs."""
    *library, runtime = ibex_objects(profile=profile)
    reads = [tool_version(cross_tool("ar"))]
    return [runtime, memo(write_archive, "libkplus.a", reads, objects=library)]


def ring_object(
    description: Description,
    profile: str = "ibex",
    includes: Sequence[Path] = (),
    flags: Sequence[str] = (),
) -> Path:
    """A ring's C. The folders `includes` are searched before the library's."""
    folder = ring_folder(description)
    folders = [*includes, folder / "include", HOST / "include", HOST]
    return compiled([folder / f"{description.image}.c"], profile, folders, flags)[0]


def link_ibex(objects: Sequence[Path], keep: Sequence[str] = ()) -> Path:
    """Firmware for the system simulation. `keep` is as for `link_firmware`."""
    reads, script = [tool_version(cross_tool("ld"))], RUNTIME / "earlgrey.ld"
    return memo(link_firmware, "firmware.elf", reads, objects=objects, script=script, keep=keep)


def firmware() -> Path:
    """The whole library, for Ibex."""
    return runfile("firmware.elf") or link_ibex(ibex_objects())


def ring_firmware(description: Description) -> Path:
    """For Ibex: a ring's product, and the calls that open and close a handle."""
    keep = [description.function, "kplus_otbn_open", "kplus_otbn_close"]
    return link_ibex([ring_object(description), *ibex_objects()], keep)


@functools.cache
def interface(profile: str = "fast") -> Interface:
    """For "ibex", or "fast" for this machine. The constants are the same, and the layouts not."""
    if built := runfile(f"toolchain/{profile}_interface.elf"):
        return read_interface(built)
    source, includes = ROOT / "toolchain/interface.c", [*library_includes(), RUNTIME]
    step = functools.partial(write_interface, includes=includes)
    reads = _compiler_reads(profile, source, includes)
    return read_interface(memo(step, "interface.elf", reads, source=source, profile=profile))

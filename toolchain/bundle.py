"""The bundle for firmware engineers: images, plain assembly, the C library and examples."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import jinja2

from kplus.toolchain.tools import ROOT, copy_tree
from kplus.toolchain.version import VERSION


def write_bundle(
    out: Path, images: Sequence[Path], generated: Path, rings: Sequence[Path] = ()
) -> None:
    """`images` are ELF files with their assembly beside them.

    `generated` is the folder that embed.py writes, and `rings` are folders that ring.py writes.
    """
    copy_tree(ROOT / "host", out / "host")
    copy_tree(generated, out / "host")
    copy_tree(ROOT / "toolchain/firmware", out / "sim")
    copy_tree(ROOT / "examples", out / "examples")
    for ring in rings:
        copy_tree(ring / "include", out / "host/include")
        (image,) = ring.glob("*.elf")
        shutil.copyfile(image.with_suffix(".c"), out / "host" / f"{image.stem}.c")
        images = [*images, image]
    for folder, suffix in (("images", ".elf"), ("otbn", ".s")):
        (out / folder).mkdir()
        for file in (image.with_suffix(suffix) for image in images):
            shutil.copyfile(file, out / folder / file.name)
    template = jinja2.Template(
        (ROOT / "toolchain/bundle.BUILD").read_text(), keep_trailing_newline=True
    )
    (out / "BUILD").write_text(template.render(version=VERSION))
    (out / "VERSION").write_text(f"kplus {VERSION}\n")

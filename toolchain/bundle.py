"""The bundle for firmware engineers: images, plain assembly, the C library and an example."""

import shutil
from pathlib import Path

import jinja2

from kplus.toolchain.compiler import RUNTIME, host_tree
from kplus.toolchain.images import build_image, image_names
from kplus.toolchain.tools import ROOT, copy_tree


def write_bundle(out: Path) -> None:
    copy_tree(host_tree(), out / "host")
    copy_tree(RUNTIME, out / "sim")
    copy_tree(ROOT / "examples", out / "examples")
    for folder in ("images", "otbn"):
        (out / folder).mkdir()
    for image in map(build_image, image_names()):
        shutil.copyfile(image.elf, out / f"images/{image.name}.elf")
        shutil.copyfile(image.source, out / f"otbn/{image.name}.s")
    template = jinja2.Template(
        (ROOT / "toolchain/bundle.BUILD").read_text(), keep_trailing_newline=True
    )
    (out / "BUILD").write_text(template.render(images=image_names()))

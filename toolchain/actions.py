"""What the rules of toolchain/rules.bzl run: `python -m kplus.toolchain.actions KIND ARGUMENT...`.

Each action is a call that the command line makes too, with Bazel's output as its cache.
"""

import shutil
import sys
from pathlib import Path

from kplus.simulators import model, verilated
from kplus.toolchain import bundle, compiler, images


def main(kind: str, *arguments: str) -> None:
    match kind, *arguments:
        case "tables", name:
            images.expand_image(name)
        case "image", name, elf, source:
            image = images.build_image(name)
            shutil.copyfile(image.elf, elf)
            shutil.copyfile(image.source, source)
        case ("host",):
            compiler.host_tree()
        case ("model",):
            model.build_model()
        case ("simulator",):
            verilated.build_simulator()
        case "firmware", elf:
            shutil.copyfile(compiler.build_ibex(), elf)
        case "native", build:
            compiler.build_native(build)
        case "bundle", out:
            bundle.write_bundle(Path(out))
        case _:
            sys.exit(f"no action {kind} with {len(arguments)} arguments")


if __name__ == "__main__":
    main(*sys.argv[1:])

"""The step that builds a ring: its image, its C source and its typed header."""

from collections.abc import Mapping
from pathlib import Path

import jinja2

from kplus.gen.errors import KplusError
from kplus.gen.ring import Ring
from kplus.gen.rings import firmware, presets
from kplus.gen.rings.description import Description, describe
from kplus.gen.rings.plan import RingPlan, plan
from kplus.toolchain.embed import BANNER, image_definition
from kplus.toolchain.images import Image, read_image, write_expanded_image
from kplus.toolchain.taint import only_path
from kplus.toolchain.tools import ROOT

TEMPLATES = {suffix: ROOT / f"toolchain/ring{suffix}.jinja" for suffix in (".c", ".h")}
_ADDRESSES = {"kPolyA": "poly_a", "kPolyB": "poly_b", "kPolyResult": "poly_result"}


def _render(suffix: str, **values: object) -> str:
    template = jinja2.Template(
        TEMPLATES[suffix].read_text(),
        keep_trailing_newline=True,
        trim_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    return str(template.render(banner=BANNER, zip=zip, **values))


def _source(ring_plan: RingPlan, image: Image) -> str:
    description = ring_plan.description
    addresses = {name: image.symbols[symbol] for name, symbol in _ADDRESSES.items()}
    return _render(
        ".c",
        plan=ring_plan,
        constants=firmware.constants(ring_plan) | addresses,
        checked_norms=[
            firmware.checked_norms(bounds, description.ring)
            for bounds in (description.a, description.b)
        ],
        reciprocal=firmware.reducer(ring_plan).reciprocal,
        image_lines=image_definition(image),
        instructions=len(only_path(image)),
    )


def write_ring(out: Path, description: Description) -> None:
    """Fills the folder `out` with ring_NAME.elf, .s, .json and .c, and with a header.

    That is include/kplus/ring_NAME.h, so the folder is laid out as host/ is.
    """
    ring_plan = plan(description)
    name, shape = description.image, ring_plan.shape
    headers = out / "include/kplus"
    headers.mkdir(parents=True, exist_ok=True)
    parameters = {"ring": Ring(shape.n, description.ring.q), "shape": shape}
    write_expanded_image(out / f"{name}.elf", ROOT / "otbn/ring/run_ring.s", parameters)
    (out / f"{name}.c").write_text(_source(ring_plan, read_image(out / f"{name}.elf")))
    (headers / f"{name}.h").write_text(
        _render(".h", plan=ring_plan, workspace_words=firmware.workspace_words(ring_plan))
    )


def write_named_ring(out: Path, name: str, options: Mapping[str, object]) -> None:
    """The same for Bazel: the ring that `options` describe, or else the preset of that name."""
    if options and not {"n", "q"} <= options.keys():
        raise KplusError(f"the description of the ring {name} needs both n and q")
    write_ring(out, describe(**options, name=name) if options else presets.find(name))

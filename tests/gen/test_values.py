"""Rings, shapes and the registry."""

import dataclasses
import subprocess
import sys

import pytest

from kplus.gen import registry
from kplus.gen.dilithium.fraction import FractionLanes
from kplus.gen.errors import KplusError
from kplus.gen.ring import Ring, centred
from kplus.gen.shape import Shape


def test_a_ring_is_a_value():
    assert {Ring(8, 17), Ring(8, 17)} == {Ring(8, 17)} != {Ring(8, 19)}
    with pytest.raises(dataclasses.FrozenInstanceError):
        Ring(8, 17).q = 19
    assert [centred(x, 17) for x in (8, 9, -9, 17)] == [8, -8, 8, 0]


@pytest.mark.parametrize(
    ("t", "element", "block", "word_stride", "rows"),
    [
        (8, 288, 576, 128, [0, 32, 64, 96]),
        (32, 64, 544, 512, [*range(0, 512, 64), *range(32, 512, 64)]),
    ],
)
def test_a_shape_states_its_strides(t, element, block, word_stride, rows):
    shape = Shape(256, 64, t)
    assert (shape.element_bytes, shape.block_bytes) == (element, block)
    assert shape.packed_word_stride == word_stride
    assert list(map(shape.packed_row_offset, range(shape.packed_rows))) == rows


def test_fraction_lanes_refuse_a_q_of_another_form():
    with pytest.raises(KplusError, match="not 12289"):
        FractionLanes(Ring(256, 12289))


def test_an_unknown_image_is_refused_with_the_known_ones():
    assert len(set(registry.names())) == len(registry.IMAGES)
    with pytest.raises(KplusError, match=r"no image matvec; there are: polymul_ntt, "):
        registry.find("matvec", registry.Family.PRODUCT)


def test_importing_derives_nothing():
    """Every module is imported, and no function of gen/ may run but the registry's lookups."""
    script = """
import importlib, pathlib, sys
import numpy, sympy
import kplus.gen
root = pathlib.Path(kplus.gen.__file__).parents[1]
called = set()

def watch(frame, event, _):
    code = frame.f_code
    if event == "call" and code.co_flags & 1 and code.co_filename.startswith(f"{root}/gen/"):
        called.add(pathlib.Path(code.co_filename).name)

sys.setprofile(watch)
for file in (*root.glob("gen/**/*.py"), *root.glob("api/**/*.py")):
    parts = file.relative_to(root).with_suffix("").parts
    importlib.import_module(".".join(["kplus", *parts]).removesuffix(".__init__"))
print(*called)
"""
    done = subprocess.run([sys.executable, "-P", "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == ["registry.py"], done.stderr

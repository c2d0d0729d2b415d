"""Rules for the sources under otbn/. Each pattern comes with a line that it must catch."""

import re

import pytest

from kplus.gen import registry
from kplus.toolchain.artefacts import build_image, build_template
from kplus.toolchain.sources import SourceError
from kplus.toolchain.tools import ROOT

OTBN = ROOT / "otbn"
SOURCES = {
    str(path.relative_to(OTBN)): path.read_text()
    for path in sorted(OTBN.rglob("*"))
    if path.suffix in (".s", ".inc")
}
STRIDE = r"(?<![\w^])(64|128|288|448|512|544|576)\b"


def without_remarks(text):
    """Without the Jinja comments, which neither run nor reach an export."""
    return re.sub(r"\{#.*?#\}", "", text, flags=re.S)


@pytest.mark.parametrize(
    ("folders", "pattern", "example"),
    [
        ("lanes/", r"\bq\b|\bgen\.|\bring\b|8380417", "/* x mod q */"),
        ("lanes/", r'"(?!lanes/)\w+/', '% include "kronecker_plus/t8/snort.s"'),
        (
            ("kronecker_plus/", "ring/"),
            r"(?i)dilithium|8380417|rsa_",
            '% import "dilithium/x.inc" as x',
        ),
        ("", r"DILITHIUM", "% set ring = gen.dilithium.ring.DILITHIUM"),
        ("", r"\bt *(==|!=|<=?|>=?|in) *[\d(]", "% if shape.t != 8"),
        (
            ("kronecker_plus/", "dilithium/matvec/", "ring/"),
            rf"(\{{(load|store)\(|bn\.[ls]id | addi ).*{STRIDE}",
            "  addi     x3, x3, 448",
        ),
        ("", r"""\b[wx]\{|["'][wx](\d+[.\d]*|%d.*)?["']""", "bn.mov w{x[k]}, w4"),
        ("", r"(?m)^ *(\w+\.[\w.]*|[a-z]+)\{", 'bn.mulqacc{".z" if fresh} w1.0, w2.0, 0'),
        ("", r"2\^\(?N\b", "modulo 2^N + 1"),
    ],
    ids=[
        "lanes knows no q",
        "lanes imports only itself",
        "kronecker_plus knows no scheme",
        "the ring is an argument",
        "no branch on t",
        "strides come from the shape",
        "registers are values",
        "mnemonics are spelled out",
        "an element has L bits",
    ],
)
def test_no_source_has(folders, pattern, example):
    assert re.search(pattern, example)
    sources = {name: text for name, text in SOURCES.items() if name.startswith(folders)}
    found = {name: re.search(pattern, without_remarks(text)) for name, text in sources.items()}
    assert found
    assert {name: match[0] for name, match in found.items() if match} == {}


def from_outside(name, prelude="", **replacements):
    """A copy of an image's entry file, as a user outside the checkout would build it."""
    entry = registry.find(name)
    text = SOURCES[entry.template]
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, new)
    values = f"% set ring, shape = gen.registry.find('{name}').ring, gen.shape.{entry.shape!r}\n"
    return build_template("outside", values + prelude + text)


def test_an_entry_file_outside_the_checkout_calls_the_routines():
    assert from_outside("polymul_t32").imem == build_image("polymul_t32").imem


@pytest.mark.parametrize(("name", "other"), [("polymul_t8", "t32"), ("polymul_t32", "t8")])
def test_the_steps_refuse_another_shape(name, other):
    steps = name.removeprefix("polymul_") + "/steps"
    with pytest.raises(SourceError, match=f"the routines for t = {other[1:]} need blocks of"):
        from_outside(name, **{steps: f"{other}/steps"})


def test_the_strided_steps_refuse_natural_order():
    natural = "% set shape = gen.registry.find('polymul_t32').shape\n"
    with pytest.raises(SourceError, match="the strided routines need that order"):
        from_outside("polymul_t32_strided", natural)


@pytest.mark.parametrize("name", ["polymul_t8", "polymul_t32"])
def test_sneeze_takes_any_reduction(name):
    own = """
% macro setup()
  bn.not w30, w4
% endmacro
% macro reduce(y, lanes)
  bn.mulqacc.wo.z {y}, {lanes[0]}, {lanes[7]}, 0
% endmacro
% set reduction = dict(setup=setup, reduce=reduce, clobbers="w30, ACC")
"""
    ours = '% import "dilithium/reduction.inc" as reduction with ring, mem'
    image = from_outside(name, own, **{ours: ""})
    sneeze = [line.text for line in image.listing.values() if line.routine == "sneeze"]
    assert [text for text in sneeze if re.match(r"bn\.(?![ls]id)", text)] == [
        "bn.not w30, w4",
        *(f"bn.mulqacc.wo.z w0, w5.{j}, w12.{j}, 0" for j in range(4)),
    ]
    assert "clobbered registers: x2, x3, w0, w5 to w12, w30, ACC" in image.source.read_text()

"""The exported assembly explains itself to a reader who has only the bundle."""

import re

import pytest

from kplus.checks.kernels import checked_images
from kplus.toolchain.artefacts import build_image
from kplus.toolchain.tools import ROOT

COMMENT = re.compile(r"/\*(?! Step: ).*?\*/", re.S)
INSTRUCTION = re.compile(r"^ +[a-z]", re.M)
FILE = re.compile(
    r"\w\.(?:py|inc|s|md|toml)\b|\b(?:gen|lanes|kronecker_plus|dilithium|ring|docs)/\w"
)
# The callers of `load` and `store` say what the data is.
PLAIN_TRANSFER = re.compile(r"bn\.[ls]id ")

pytestmark = pytest.mark.parametrize("name", checked_images())


def export(name):
    return build_image(name).source.read_text()


def longest_run(text):
    """The most instructions with no comment between them. The marks of steps do not count."""
    return max(len(INSTRUCTION.findall(code)) for code in COMMENT.split(text))


def test_no_long_run_lacks_a_comment(name):
    assert longest_run(export(name)) <= 100
    assert longest_run(COMMENT.sub("", export(name))) > 100


def test_no_comment_cites_a_file_that_is_not_shipped(name):
    assert FILE.findall(export(name)) == []
    assert FILE.search("/* sneeze.inc has the reduction. */")


def test_each_macro_file_that_is_used_is_explained_once(name):
    image, text = build_image(name), export(name)
    origins = {line.origin.partition(":")[0] for line in image.listing.values()}
    assert any(origin.endswith(".inc") for origin in origins)
    for path in (ROOT / "otbn").rglob("*.inc"):
        explanation = re.search(r"^/\*\n.*?^ \*/", path.read_text(), re.S | re.M)
        assert explanation, f"{path} has no explanation"
        pattern = ".+?".join(map(re.escape, re.split(r"\{.*?\}", explanation[0])))
        allowed = [1] if str(path.relative_to(ROOT)) in origins else [0, 1]
        assert len(re.findall(pattern, text)) in allowed, path


def test_each_macros_expansion_starts_with_a_comment(name):
    """An empty line ends each expansion, so each paragraph that holds one needs its own."""
    image = build_image(name)
    listing = iter(line for _, line in sorted(image.listing.items()))
    expansions = 0
    for paragraph in export(name).split("\n\n"):
        code = [" ".join(line.split()) for line in re.findall(r"^ +[a-z].*", paragraph, re.M)]
        # An instruction may take two words, so search on for each. Loops have gained a length.
        lines = [next(x for x in listing if text.startswith(x.text)) for text in code]
        if any(".inc:" in x.origin and not PLAIN_TRANSFER.match(x.text) for x in lines):
            expansions += 1
            assert COMMENT.search(paragraph), paragraph
    assert expansions > 15

"""The example in docs/assembly.md builds, and expands as the page says."""

import re
from pathlib import Path

from kplus.toolchain.artefacts import build_template

PAGE = Path(__file__).parents[2] / "docs/assembly.md"


def test_the_example_expands_as_shown():
    entry, expansion, *_ = re.findall(r"^```\w*\n(.*?)^```", PAGE.read_text(), re.S | re.M)
    assert expansion in build_template("example", entry).source.read_text()

"""Follows docs/tutorial.md in an empty directory. tests/package builds its workspace."""

import os
import re
import subprocess
import sys
from pathlib import Path

from kplus.toolchain.tools import ROOT

PAGE = (Path(__file__).parents[2] / "docs/tutorial.md").read_text()
PROGRAMS = f"""
python() {{ "{sys.executable}" "$@"; }}
kplus() {{ python -P -m kplus.cli.support.main "$@"; }}
"""


def test_every_command_prints_what_the_page_shows(tmp_path):
    for name, text in re.findall(r"Save this as\s+`(.+?)`.*?^```\w+\n(.*?)^```", PAGE, re.S | re.M):
        (tmp_path / name).write_text(text)
    sessions = "".join(re.findall(r"^```console\n(.*?)^```", PAGE, re.S | re.M))
    shown = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", sessions, re.M)
    options = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(ROOT.parent)}, "text": True}
    runs = (
        subprocess.run(["sh", "-c", PROGRAMS + x], capture_output=True, **options) for x, _ in shown
    )
    assert [done.stderr + done.stdout for done in runs] == [output for _, output in shown]
    assert len(shown) == sessions.count("$ ") > 0

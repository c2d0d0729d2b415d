"""The manual's commands run, its C compiles, and its links and names lead somewhere."""

import os
import re
import shlex
import subprocess
import sys

import pytest

from kplus.api.calls import statuses
from kplus.cli.support.checkout import checkout
from kplus.cli.support.main import _parser
from kplus.toolchain.compiler import ibex_objects
from kplus.toolchain.tools import ROOT

PAGES = {
    page.name: page
    for page in [
        checkout() / "README.md",
        checkout() / "CHANGELOG.md",
        *sorted(checkout().glob("docs/*.md")),
    ]
}
# These are only parsed: one would run this test, and the other takes an hour.
TOO_LONG = re.compile(r"^\./kplus (test|soak --products 1000000).*", re.M)


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[name].read_text(), re.S | re.M)


@pytest.mark.parametrize("name", [name for name in PAGES if blocks(name, "sh")])
def test_the_commands_run(tmp_path, name):
    launcher = tmp_path / "kplus"
    launcher.write_text(f'#!/bin/sh\nexec {sys.executable} -P -m kplus.cli.support.main "$@"\n')
    launcher.chmod(0o755)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    script = "".join(blocks(name, "sh"))
    for line in TOO_LONG.finditer(script):
        arguments = shlex.split(line[0])[1:]
        assert _parser(arguments).parse_args(arguments).command
    env = {**os.environ, "PYTHONPATH": str(ROOT.parent)}
    done = subprocess.run(
        ["sh", "-ec", TOO_LONG.sub("", script)],
        cwd=tmp_path,
        env=env,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr


def test_the_c_compiles(tmp_path):
    sources = []
    for i, text in enumerate(text for name in PAGES for text in blocks(name, "c")):
        sources.append(tmp_path / f"snippet{i}.c")
        sources[-1].write_text(text)
    assert (
        sum(file.stem.startswith("snippet") for file in ibex_objects(sources)) == len(sources) > 0
    )


@pytest.mark.parametrize("name", PAGES)
def test_links_and_paths_exist(name):
    text = PAGES[name].read_text()
    for target in re.findall(r"\]\(([^)#]+)", text):
        assert (PAGES[name].parent / target).exists()
    for path in re.findall(r"`((?:gen|otbn|toolchain|bench|tests|examples)/[\w./]*)`", text):
        assert (checkout() / path).exists()


def test_every_command_and_status_is_described():
    commands = [file.stem for file in ROOT.glob("cli/[a-z]*.py")]
    assert [
        name
        for name in commands
        if not re.search(rf"(kplus |`){name}\b", PAGES["cli.md"].read_text())
    ] == []
    assert [
        name
        for name in statuses().values()
        if f"`kKplus{name}`" not in PAGES["c-api.md"].read_text()
    ] == []

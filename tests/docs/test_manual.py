"""The manual's commands run, its C compiles, its figures are current and its links lead on."""

import dataclasses
import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from kplus import api
from kplus.api.calls import statuses
from kplus.bench import report, suite
from kplus.cli.support.main import _parser
from kplus.toolchain.artefacts import ibex_objects, ring_folder
from kplus.toolchain.tools import ROOT

TOP = Path(__file__).parents[2]
PAGES = {
    page.name: page
    for page in [TOP / "README.md", TOP / "CHANGELOG.md", *sorted(TOP.glob("docs/*.md"))]
}
FOLDERS = "api|bench|checks|cli|examples|gen|host|otbn|simulators|tests|toolchain"
GENERATED = ("host/images.c", "host/ring_NAME.c", "otbn/NAME.s")  # The bundle has these.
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
    ring_headers = ring_folder(api.find_ring("saber").description) / "include"
    objects = ibex_objects(sources, defines=[f"-I{ring_headers}"])
    assert sum(file.name.startswith("snippet") for file in objects) == len(sources) > 0


def test_the_python_gives_what_the_page_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(blocks("python.md", "pycon"))
    session = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(session)
    assert failed == 0 < attempted


def test_every_public_python_name_is_described():
    text = PAGES["python.md"].read_text()
    assert [name for name in api.__all__ if not re.search(rf"`{name}\b", text)] == []


def test_the_figures_are_current_and_their_budgets_tight(figures):
    published = report.comparable(figures, TOP)
    assert [*report.stale(published, TOP), *suite.loose_budgets(published)] == []
    faster = dataclasses.replace(figures["ntt"], cycles=figures["ntt"].cycles - 1)
    assert list(report.stale({"ntt": faster}, TOP))


def test_the_table_of_presets_is_right():
    rows = re.findall(
        r"^\| `(\w+)` \| (\d+) \| (\d+) \| (.+?) \|", PAGES["rings.md"].read_text(), re.M
    )
    described = [(name, api.describe_ring(int(n), int(q), m, b=1).ring) for name, n, q, m in rows]
    assert described == [(name, api.find_ring(name).ring) for name in api.RINGS]


def test_the_manual_names_every_ring_where_otbn_loses():
    """To Ibex with or without a prepared operand, by the published table."""
    row = r"^\| ring_(\w+) +\|.*?\| +\d+ [SDW] \| +([\d.]+) \| +([\d.]*) \|"
    ratios = re.findall(row, PAGES["benchmarks.md"].read_text(), re.M)
    assert [name for name, *_ in ratios] == list(api.RINGS)
    losers = {name for name, *times in ratios if min(map(float, filter(None, times))) < 1}
    section = PAGES["rings.md"].read_text().partition("### Where OTBN loses")[2]
    assert set(re.findall(r"`(\w+)`", section)) - {"glp512"} == losers


def test_the_target_that_replaces_embedpqc_is_in_the_bundle():
    target = re.search(r'actual = "//third_party/kplus:(\w+)"', PAGES["integration.md"].read_text())
    assert f'name = "{target[1]}"' in (ROOT / "toolchain/bundle.BUILD").read_text()


@pytest.mark.parametrize("name", PAGES)
def test_links_and_paths_exist(name):
    text = PAGES[name].read_text()
    for target in re.findall(r"\]\(([^)#]+)", text):
        assert (PAGES[name].parent / target).exists()
    if name != "CHANGELOG.md":  # It also names files that are gone.
        for path in re.findall(rf"`((?:{FOLDERS})/[\w./]*)`", text):
            assert (TOP / path).exists() or path in GENERATED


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

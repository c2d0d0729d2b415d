"""What becomes of the peers' figures when the docs are rewritten. The figures here are made up."""

import pytest

from kplus.bench import report, suite
from kplus.bench.figure import Figure
from kplus.gen.errors import KplusError

OURS = dict.fromkeys(suite.benchmarks(), Figure(1_000))
PEERS = {
    name: Figure(3_000 + i, amounts={"stack bytes": 40_000 + i, "flash bytes": 900 + i})
    for i, name in enumerate(suite.peers())
}


@pytest.fixture
def root(tmp_path):
    (tmp_path / "docs").mkdir()
    for page in ("README.md", "docs/benchmarks.md"):
        (tmp_path / page).write_text("<!-- kplus bench: start -->\n<!-- kplus bench: end -->\n")
    return tmp_path


@pytest.fixture
def published(root):
    for page, text in report.pages(OURS | PEERS, root).items():
        page.write_text(text)
    return root


def test_a_run_without_peers_keeps_their_figures_and_renews_the_ratios(published):
    assert list(report.stale(OURS, published)) == []
    faster = OURS | {"mldsa44_sign": Figure(500)}
    pages = report.pages(faster, published)
    assert pages == report.pages(faster | PEERS, published)
    assert "6.0 times (mldsa-native)" in pages[published / "README.md"]


def test_a_run_with_peers_finds_their_figures_stale(published):
    assert list(report.stale(OURS | PEERS, published)) == []
    changed = {"mldsa65_verify_peer": Figure(2_000)}
    assert list(report.stale(changed, published)) == [
        "benchmarks.md is stale: mldsa65_verify_peer takes 2,000 cycles"
    ]


def test_a_peer_s_first_figure_must_be_measured(root):
    with pytest.raises(KplusError, match="bench --peers"):
        report.pages(OURS, root)

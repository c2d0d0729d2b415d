"""What Bazel's graph says of the checkout. These start Bazel, so they cannot run under it."""

import subprocess

import pytest

from kplus.cli.support.checkout import checkout


def query(expression):
    command = [checkout() / "kplus", "bazel", "query", expression]
    return set(subprocess.run(command, check=True, capture_output=True, text=True).stdout.split())


def test_a_change_to_a_doc_reaches_only_the_docs_test():
    assert query('kind("_test", rdeps(//..., deps(//docs)))') == {"//tests/docs:docs"}


@pytest.mark.parametrize(
    ("target", "strangers"),
    [
        ("//:polymul_t32", "//host/... + //simulators/... + //otbn/dilithium:ntt + //cli"),
        ("//simulators/ibex:earlgrey", "//host/... + //otbn/... + //gen/dilithium"),
        ("//:firmware", "//simulators/... + //api + //examples"),
        ("//tests/otbn", "//host/... + //cli + //simulators/ibex:earlgrey"),
    ],
)
def test_a_target_depends_on_nothing_that_it_does_not_use(target, strangers):
    assert query(f"deps({target}) intersect ({strangers})") == set()

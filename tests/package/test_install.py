import json
import shutil
import subprocess
import sys

import pytest

from kplus.api.schoolbook import schoolbook
from kplus.cli.support.checkout import checkout
from kplus.gen.dilithium.ring import DILITHIUM

INSTALLED_VERSION = "from importlib.metadata import version; print(version('kplus'))"


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The checkout's files as they are now, committed or not."""
    copy = tmp_path_factory.mktemp("repository")
    for name in run(
        "git", "ls-files", "-co", "--exclude-standard", cwd=checkout(), check=True
    ).stdout.splitlines():
        if (checkout() / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(checkout() / name, copy / name)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "test"]):
        run("git", *arguments, cwd=copy, check=True)
    return copy


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", folder, check=True)
    return folder / "bin"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_kplus_works_outside_the_checkout(
    repository, environment, tmp_path, monkeypatch, source
):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delenv("KPLUS_OPENTITAN", raising=False)
    monkeypatch.setenv("KPLUS_CACHE", str(environment.parent / "cache"))
    monkeypatch.chdir(tmp_path)
    pip, kplus = environment / "pip", environment / "kplus"
    run(pip, "uninstall", "-y", "kplus", check=True)
    if source == "wheel":
        run(pip, "wheel", "--no-deps", "-w", tmp_path, repository, check=True)
    package = next(tmp_path.glob("*.whl"), f"git+{repository.as_uri()}")
    run(pip, "install", "--no-compile", package, check=True)

    a = list(range(256))
    (tmp_path / "a").write_text(json.dumps(a))
    missing = run(kplus, "mul", "a", "a", env={"PATH": "", "KPLUS_CACHE": str(tmp_path / "empty")})
    assert missing.returncode == 2
    assert "apt-get install binutils-riscv64-unknown-elf" in missing.stderr
    assert json.loads(run(kplus, "mul", "a", "a", "--json").stdout)["product"] == schoolbook(
        DILITHIUM, a, a
    )
    assert "2^512 + 1" in run(kplus, "params").stdout
    version = run(environment / "python", "-c", INSTALLED_VERSION).stdout
    assert run(kplus, "--version").stdout == f"kplus {version}"
    script = "from kplus import api; print(api.multiply([-1] * 256, [1] + [0] * 255).coefficients)"
    assert json.loads(run(environment / "python", "-c", script).stdout) == [8380416] * 256
    run(kplus, "export", "out", check=True)
    for name in (
        "images/polymul_t8.elf",
        "host/mldsa/sign.c",
        "sim/earlgrey.ld",
        "examples/first_calls.c",
        "BUILD",
    ):
        assert (tmp_path / "out" / name).is_file()

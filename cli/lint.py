"""Run ruff, mypy, import-linter, clang-format and shellcheck on a checkout or its files."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from kplus.cli.support.checkout import checkout
from kplus.toolchain.tools import ROOT

_PACKAGES = ("gen", "toolchain", "simulators", "api", "checks", "bench", "cli")
_FOLDERS = (*_PACKAGES, "host", "examples", "tests")
_SCRIPTS = (Path("kplus"), Path(".ci/run"))


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="files or folders")
    parser.add_argument("--fix", action="store_true", help="format the files and apply safe fixes")


def lint(paths: list[Path], fix: bool = False) -> bool:
    """Whether every tool is content. `paths` are relative to the checkout; none means all."""
    root = checkout()
    paths = paths or [*map(Path, _FOLDERS), *_SCRIPTS]
    files = [f.relative_to(root) for p in paths for f in (root / p, *sorted((root / p).rglob("*")))]
    python = [f for f in files if f.suffix == ".py"]
    c = [f for f in files if f.suffix in (".c", ".h", ".cc", ".cpp")]
    checks = [
        (["ruff", "format", "-q", *([] if fix else ["--diff"])], python),
        (["ruff", "check", "-q", *(["--fix"] if fix else [])], python),
        (["clang-format", *(["-i"] if fix else ["--dry-run", "--Werror"])], c),
        (["shellcheck"], [f for f in files if f in _SCRIPTS or f.suffix == ".sh"]),
        # mypy must see the files under their installed names.
        (
            ["mypy", "--explicit-package-bases"],
            [ROOT / f for f in python if f.parts[0] in _PACKAGES],
        ),
    ]
    env = {**os.environ, "MYPYPATH": str(ROOT.parent), "PYTHONPATH": ""}
    tools = Path(sys.executable).parent
    failures = [
        subprocess.run([tools / tool, *flags, *chosen], cwd=root, env=env).returncode
        for (tool, *flags), chosen in checks
        if chosen
    ]
    if python:  # The layers are a property of the whole package.
        imports: list[str | Path] = [tools / "lint-imports", "--no-cache", "--no-logo"]
        env["PYTHONPATH"] = str(ROOT.parent)
        failures.append(subprocess.run(imports, cwd=root, env=env).returncode)
    return not any(failures)


def run(args: argparse.Namespace) -> int:
    paths = [Path(os.path.relpath(file.resolve(), checkout())) for file in args.files]
    return 0 if lint(paths, args.fix) else 1

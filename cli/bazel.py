"""Run Bazel in the workspace that you are in, or else on the checkout.

Bazel is installed from conda-forge on first use. Another workspace needs only
local_repository(name = "kplus", path = ...) to use kplus's targets and rules.
"""

import argparse
import asyncio
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from kplus.cli.support.checkout import checkout
from kplus.toolchain.assembler import checkout_inputs
from kplus.toolchain.cache import fingerprint, python_versions
from kplus.toolchain.tools import cross_tool, find_tool, tool_version

_PACKAGES = ("bazel ==7.7.1", "openjdk 21.*")
_MARKS = ("WORKSPACE", "WORKSPACE.bazel", "WORKSPACE.bzlmod", "MODULE.bazel", "REPO.bazel")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "arguments", nargs=argparse.REMAINDER, metavar="ARGUMENT", help="such as: build //..."
    )


async def _install(prefix: Path) -> None:
    import rattler  # Only a checkout has it.

    records = await rattler.solve(
        ["conda-forge"], _PACKAGES, virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(records, prefix, show_progress=False)


def _tools_digest() -> str:
    """Bazel does not see the tools that its actions run, so this goes into each action's key."""
    tools = [
        *map(cross_tool, ("as", "ld", "gcc")),
        *map(find_tool, ("gcc", "g++", "clang", "verilator")),
    ]
    return fingerprint([python_versions(), *map(tool_version, tools), *checkout_inputs()])


def _workspace(folder: Path) -> Path | None:
    """The top of the one that the folder lies in."""
    tops = (top for top in (folder, *folder.parents) for name in _MARKS if (top / name).is_file())
    return next(tops, None)


def _settings(workspace: Path) -> list[str]:
    """The options that bring kplus's settings to another workspace than the checkout."""
    if workspace.samefile(checkout()):
        return []
    names = ["rules"] if (workspace / "MODULE.bazel").exists() else ["rules", "no_modules"]
    return [f"--bazelrc={checkout()}/toolchain/{name}.bazelrc" for name in names]


def bazel(arguments: Sequence[str], folder: Path) -> int:
    """In this folder, or on the checkout if the folder is in no workspace."""
    prefix = checkout() / ".venv/bazel"
    if not (prefix / "installed").exists():
        print(f"kplus: installing Bazel from conda-forge into {prefix}", file=sys.stderr)
        asyncio.run(_install(prefix))
        (prefix / "installed").touch()
    env = {**os.environ, "KPLUS_PYTHON": sys.executable, "JAVA_HOME": str(prefix / "lib/jvm")}
    env["KPLUS_TOOLS"] = _tools_digest()
    workspace = _workspace(folder)
    command = [str(prefix / "bin/bazel"), *_settings(workspace or checkout()), *arguments]
    return subprocess.run(command, cwd=folder if workspace else checkout(), env=env).returncode


def run(args: argparse.Namespace) -> int:
    return bazel(args.arguments, Path.cwd())

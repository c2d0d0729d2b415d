"""Run Bazel on the checkout. It is installed from conda-forge on first use."""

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


def bazel(arguments: Sequence[str]) -> int:
    prefix = checkout() / ".venv/bazel"
    if not (prefix / "installed").exists():
        print(f"kplus: installing Bazel from conda-forge into {prefix}", file=sys.stderr)
        asyncio.run(_install(prefix))
        (prefix / "installed").touch()
    env = {**os.environ, "KPLUS_PYTHON": sys.executable, "JAVA_HOME": str(prefix / "lib/jvm")}
    env["KPLUS_TOOLS"] = _tools_digest()
    return subprocess.run([prefix / "bin/bazel", *arguments], cwd=checkout(), env=env).returncode


def run(args: argparse.Namespace) -> int:
    return bazel(args.arguments)

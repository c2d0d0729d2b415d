"""How Bazel calls a build step: `python -m kplus.toolchain.step MODULE:FUNCTION JSON`.

A step is a function from input files to output files. Its first argument, `out`, is the file or
folder that it writes. The JSON object holds its arguments by name, with each path as {"path": ...}.
"""

import json
import pkgutil
import sys
from pathlib import Path

from kplus.gen.errors import KplusError


def _decoded(members: dict[str, str]) -> object:
    return Path(members["path"]) if members.keys() == {"path"} else members


def main(step: str, arguments: str) -> None:
    try:
        pkgutil.resolve_name(f"kplus.{step}")(**json.loads(arguments, object_hook=_decoded))
    except KplusError as error:
        sys.exit(f"kplus: {error}")


if __name__ == "__main__":
    main(*sys.argv[1:])

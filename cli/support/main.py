"""Kronecker+, ML-DSA and ML-KEM on the OTBN co-processor of OpenTitan Earl Grey 1.0.0."""

import argparse
import importlib
import os
import pkgutil
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from kplus import cli
from kplus.gen.errors import KplusError
from kplus.toolchain.tools import opentitan_checkout
from kplus.toolchain.version import VERSION


def _parser(argv: Sequence[str]) -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument(
        "--opentitan",
        type=Path,
        metavar="DIR",
        default=argparse.SUPPRESS,
        help="use the assembler and otbnsim of this OpenTitan checkout",
    )
    parser = argparse.ArgumentParser(prog="kplus", description=__doc__, parents=[common])
    parser.add_argument("--version", action="version", version=f"kplus {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    names = [module.name for module in pkgutil.iter_modules(cli.__path__) if not module.ispkg]
    # Importing every command would take longer than most of them run.
    for name in [argv[0]] if argv and argv[0] in names else names:
        module = importlib.import_module(f"kplus.cli.{name}")
        text = str(module.__doc__)
        command = commands.add_parser(
            name, help=text.splitlines()[0], description=text, parents=[common]
        )
        module.configure(command)
        command.set_defaults(command=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    args = _parser(argv).parse_args(argv)
    try:
        if "opentitan" in args:
            os.environ["KPLUS_OPENTITAN"] = str(args.opentitan.absolute())
            opentitan_checkout()
        return int(args.command(args))
    except KplusError as error:
        message = str(error)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    print(f"kplus: {message}", file=sys.stderr)
    return 2


if __name__ == "__main__":
    sys.exit(main())

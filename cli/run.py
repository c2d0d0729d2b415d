"""Run your own firmware on the simulated Earl Grey, and pass on its output and exit status."""

import argparse
import sys

from kplus.cli.support.arguments import count, file
from kplus.cli.support.shares import shares
from kplus.simulators.target import EarlGrey
from kplus.toolchain.memory import IMEM_BYTES


def _code_bytes(text: str) -> int:
    size = count(text)
    if size % 4 or not 0 < size <= IMEM_BYTES:
        raise argparse.ArgumentTypeError(
            f"an app's code is a multiple of 4 bytes, from 4 to {IMEM_BYTES}; --cold gives no app"
        )
    return size


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("firmware", type=file, metavar="FIRMWARE.elf")
    parser.add_argument(
        "--limit", type=count, default=20_000_000, metavar="CYCLES", help="stop here (%(default)s)"
    )
    parser.add_argument(
        "--profile", action="store_true", help="show cycles by function, on standard error"
    )
    contents = parser.add_mutually_exclusive_group()
    contents.add_argument(
        "--boot-app",
        type=_code_bytes,
        metavar="BYTES",
        help="the code size of the app in OTBN, if not that of the taped-out ROM's",
    )
    contents.add_argument(
        "--cold", action="store_true", help="start with OTBN unwritten, not holding a boot app"
    )
    parser.add_argument(
        "--otbnsim", action="store_true", help="run OTBN on otbnsim, not the native model"
    )


def _console(byte: bytes) -> None:
    sys.stdout.buffer.write(byte)
    sys.stdout.buffer.flush()


def run(args: argparse.Namespace) -> int:
    with EarlGrey(args.firmware) as ibex:
        ibex.console = _console
        ibex["limit"], ibex["profiling"] = args.limit, int(args.profile)
        if not args.cold:
            ibex.load_boot_app(args.boot_app)
        if args.otbnsim or "opentitan" in args:
            ibex.use_otbnsim()
        try:
            status = ibex.call(ibex.program.entry)
        finally:
            if args.profile:
                print(shares("function", ibex.profile()), file=sys.stderr)
        print(f"{ibex['cycles']:,} Ibex cycles on the system simulation", file=sys.stderr)
    # A process has eight bits of status, and a failure must not become a success.
    return status % 256 or int(status != 0)

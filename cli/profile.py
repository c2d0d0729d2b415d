"""Show where an image's cycles go on otbnsim: by routine, source line and instruction."""

import argparse

from kplus.bench.otbn import counted_runs, measured_kernels
from kplus.cli.support.arguments import count
from kplus.cli.support.shares import shares
from kplus.gen.errors import KplusError
from kplus.simulators.profile import cycles_by
from kplus.toolchain.artefacts import build_image


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("image", metavar="IMAGE", help="an image, or one kernel's benchmark name")
    parser.add_argument(
        "--lines",
        type=count,
        default=20,
        metavar="COUNT",
        help="source lines to show (%(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    known = measured_kernels()
    kernels = [kernel for kernel in known if args.image in (kernel.name, kernel.image)]
    if not kernels:
        names = sorted({name for kernel in known for name in (kernel.name, kernel.image)})
        raise KplusError(f"no image or kernel {args.image}; there are: {', '.join(names)}")
    image = build_image(kernels[0].image)
    runs = [run for kernel in kernels for run in counted_runs(kernel.name)[0]]
    total = sum(run.cycles for run in runs)
    mix = cycles_by(lambda instruction: instruction.text.split()[0], image, runs)
    names = [kernel.name for kernel in kernels]
    print(f"{', '.join(names)}: {total:,} cycles on otbnsim, without host transfers\n")
    routines = cycles_by(lambda instruction: instruction.routine, image, runs)
    lines = cycles_by(lambda instruction: instruction.origin, image, runs)
    print(shares("routine", routines), end="\n\n")
    print(shares("source line", lines, args.lines), end="\n\n")
    print(shares("instruction", mix), end="\n\n")
    busy = sum(n for name, n in mix.items() if name.startswith("bn.mulqacc"))
    print(f"Multiplier utilisation: {busy / total:.1%} ({busy:,} cycles)")
    return 0

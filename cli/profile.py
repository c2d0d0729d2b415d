"""Show where an image's cycles go on otbnsim: by routine, source line and instruction."""

import argparse
import random
from collections.abc import Sequence

from kplus.api import RingPlan, find_ring
from kplus.api.products import DEFAULT_METHOD
from kplus.api.schoolbook import confirm, schoolbook_sum
from kplus.api.tiling import run_ring
from kplus.bench.otbn import counted_runs, measured_kernels
from kplus.checks.operands import random_operands
from kplus.cli.support import rings
from kplus.cli.support.shares import add_lines, profile_tables
from kplus.gen.errors import KplusError
from kplus.gen.rings.description import IMAGE_PREFIX
from kplus.simulators.machine import Run
from kplus.simulators.otbnsim import Otbnsim
from kplus.simulators.profile import profile
from kplus.toolchain.artefacts import build_image
from kplus.toolchain.images import Image


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "image", nargs="?", metavar="IMAGE", help="an image, or one kernel's benchmark name"
    )
    add_lines(parser)
    rings.add_ring(parser)


def _of_an_image(name: str) -> tuple[str, Image, Sequence[Run]]:
    """A title, the image, and the runs of its measured kernels."""
    if name.startswith(IMAGE_PREFIX):
        return _of_a_ring(find_ring(name.removeprefix(IMAGE_PREFIX)))
    known = measured_kernels()
    kernels = [kernel for kernel in known if name in (kernel.name, kernel.image)]
    if not kernels:
        names = sorted({name for kernel in known for name in (kernel.name, kernel.image)})
        raise KplusError(f"no image or kernel {name}; there are: {', '.join(names)}")
    runs = [run for kernel in kernels for run in counted_runs(kernel.name)[0]]
    return ", ".join(kernel.name for kernel in kernels), build_image(kernels[0].image), runs


def _of_a_ring(plan: RingPlan) -> tuple[str, Image, Sequence[Run]]:
    machine, (a, b) = Otbnsim(), random_operands(plan, random.Random(0))
    confirm(run_ring(plan, machine, a, b) == schoolbook_sum(plan.ring, a, b), plan.name)
    return f"{plan.name}, {plan.method_in_words}", machine.image, machine.runs


def run(args: argparse.Namespace) -> int:
    plan = rings.one_ring(args)
    if plan and args.image:
        raise KplusError("give an image or a ring, and not both")
    title, image, runs = _of_a_ring(plan) if plan else _of_an_image(args.image or DEFAULT_METHOD)
    total = sum(run.cycles for run in runs)
    print(f"{title}: {total:,} cycles on otbnsim, without host transfers\n")
    print(profile_tables(profile(image, runs), args.lines))
    return 0

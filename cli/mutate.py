"""Replace each executed instruction with a no-op, and report those that no input misses."""

import argparse

from kplus.checks import mutation
from kplus.checks.kernels import checked_images
from kplus.checks.parallel import in_parallel
from kplus.simulators.artefacts import model_library
from kplus.toolchain.artefacts import build_image


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("images", nargs="*", metavar="IMAGE", help="all of them if left out")


def run(args: argparse.Namespace) -> int:
    images = [build_image(name) for name in args.images or checked_images()]
    model_library()  # Built once, before the workers need it.
    used, unexplained = set(), 0
    for image, words in zip(
        images, in_parallel(mutation.survivors, [i.name for i in images], "mutate"), strict=True
    ):
        print(f"{image.name}: {len(mutation.executed(image)):,} mutants, {len(words)} survive")
        for word in words:
            line, why = image.listing[word], mutation.explanation(image, word)
            print(f"  {line.origin}, in {line.routine}: {line.text}\n    {why or 'UNEXPLAINED'}")
            used.add(why)
            unexplained += why is None
    idle = (
        []
        if args.images
        else [record for record in mutation.records() if record["why"] not in used]
    )
    for record in idle:
        print(f"checks/survivors.toml: no survivor matches {record['instruction']}")
    return 1 if unexplained or idle else 0
